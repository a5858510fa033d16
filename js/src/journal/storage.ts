// A browser-only kernel forgets its files when the page closes, so they are copied to the browser's storage.
import type { AnyModel } from "@anywidget/types";
import { sceneReader, type Traits } from "../connection";
import type { Envelope, JournalScene, Reply, StoredMessage } from "../protocol";

const PREFIX = "tiles_widget.journal/";
const ALERT = "tw-storage-alert";

type Model = AnyModel<Traits>;

/** Runs for as long as the widget lives, whether or not it is on view. */
export function mirrorFiles(model: Model) {
  const scene = sceneReader<Partial<JournalScene>>(model);
  let stop: (() => void) | undefined;
  // A widget opens with an empty scene, so only a later one may say where its kernel runs.
  function start() {
    if (!stop && scene().usesStorage) stop = mirror(model);
  }
  model.on("change:scene", start);
  start();
  return () => {
    model.off("change:scene", start);
    stop?.();
  };
}

function mirror(model: Model) {
  const scene = sceneReader<JournalScene>(model);
  // What the storage last held, as far as this tab knows.
  const known = new Map<string, string>();
  // The kernel's files when they were last stored. Writing only its changes keeps two tabs from echoing.
  const written = new Map<string, string>();
  // By message, the files that the kernel has yet to merge. Until then, its own lack another tab's work.
  const merging = new Map<string, string[]>();

  function read() {
    const files: Record<string, string> = {};
    try {
      for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
        const [name, content] = [key.slice(PREFIX.length), localStorage.getItem(key) ?? ""];
        if (known.get(name) !== content) files[name] = content;
        known.set(name, content);
      }
    } catch {
      showAlert(scene().words.not_stored);
    }
    const id = `storage-${Math.random()}`;
    merging.set(id, Object.keys(files));
    for (const name of Object.keys(files)) written.delete(name);
    model.send({ type: "stored", files, id } satisfies StoredMessage & Envelope);
  }

  /** False while the storage holds something under this name that the kernel has not taken in. */
  function isMerged(name: string): boolean {
    const content = localStorage.getItem(PREFIX + name);
    // A tab that was asleep has missed its events, and two notebooks in one tab never get any.
    if (content !== null && content !== known.get(name)) read();
    return ![...merging.values()].some((names) => names.includes(name));
  }

  function write() {
    const { stored, words } = scene();
    try {
      let isComplete = true;
      for (const [name, content] of Object.entries(stored)) {
        if (written.get(name) === content && localStorage.getItem(PREFIX + name) !== null) continue;
        if (isMerged(name)) store(name, content);
        else isComplete = false;
      }
      // The kernel removes a file only once its work is in another, which must be stored first.
      if (!isComplete || Object.keys(stored).length === 0) return;
      for (const name of removedFrom(stored)) if (isMerged(name)) remove(name);
      document.getElementById(ALERT)?.remove();
    } catch {
      showAlert(words.not_stored);
    }
  }

  function store(name: string, content: string) {
    localStorage.setItem(PREFIX + name, content);
    known.set(name, content);
    written.set(name, content);
  }

  function remove(name: string) {
    localStorage.removeItem(PREFIX + name);
    known.delete(name);
    written.delete(name);
  }

  /** The storage holds other lessons' files too, which the kernel never lists. */
  function removedFrom(stored: Record<string, string>): string[] {
    const isSetAside = (name: string) =>
      Object.entries(stored).some(
        ([other, content]) => other.startsWith(name) && content === known.get(name),
      );
    return [...known.keys()].filter((name) => !(name in stored) && (written.has(name) || isSetAside(name)));
  }

  function onReply(reply: Reply) {
    if (!merging.has(reply.id)) return;
    // What the kernel could not take in is never written over.
    if (reply.error) return showAlert(`${scene().words.not_stored} ${reply.error}`);
    merging.delete(reply.id);
    write();
  }

  const onStorage = (event: StorageEvent) => event.key?.startsWith(PREFIX) && read();
  model.on("change:scene", write);
  model.on("msg:custom", onReply);
  addEventListener("storage", onStorage);
  addEventListener("pageshow", read);
  read();
  return () => {
    model.off("change:scene", write);
    model.off("msg:custom", onReply);
    removeEventListener("storage", onStorage);
    removeEventListener("pageshow", read);
  };
}

/** Across the top of the page, since the journal itself may be scrolled out of sight. */
function showAlert(words: string) {
  const alert = document.getElementById(ALERT) ?? document.body.appendChild(document.createElement("div"));
  alert.id = ALERT;
  alert.setAttribute("role", "alert");
  alert.textContent = words;
}

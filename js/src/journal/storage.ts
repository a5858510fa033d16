// A browser-only kernel forgets its files when the page closes, so they are copied to the browser's storage.
import type { AnyModel } from "@anywidget/types";
import type { Envelope, JournalScene, StoredMessage } from "../protocol";

const PREFIX = "tiles_widget.journal/";
const ALERT = "tw-storage-alert";

/** Runs for as long as the widget lives, whether or not it is on view. */
export function mirrorFiles(model: AnyModel<{ scene: string }>) {
  const scene = (): JournalScene => JSON.parse(model.get("scene"));
  if (!scene().usesStorage) return;
  // What the storage last held, as far as this tab knows. Writing only changes keeps two tabs from echoing.
  const known = new Map<string, string>();
  let sentBefore: string[] = [];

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
    model.send({ type: "stored", files, id: "storage" } satisfies StoredMessage & Envelope);
  }

  function write() {
    const { stored, words } = scene();
    try {
      for (const [name, content] of Object.entries(stored)) {
        if (known.get(name) !== content) localStorage.setItem(PREFIX + name, content);
        known.set(name, content);
      }
      // The kernel removes a file only once its work is in another.
      for (const name of sentBefore.filter((name) => !(name in stored))) {
        localStorage.removeItem(PREFIX + name);
        known.delete(name);
      }
      sentBefore = Object.keys(stored);
      if (sentBefore.length > 0) document.getElementById(ALERT)?.remove();
    } catch {
      showAlert(words.not_stored);
    }
  }

  const onStorage = (event: StorageEvent) => event.key?.startsWith(PREFIX) && read();
  model.on("change:scene", write);
  addEventListener("storage", onStorage);
  read();
  return () => {
    model.off("change:scene", write);
    removeEventListener("storage", onStorage);
  };
}

/** Across the top of the page, since the journal itself may be scrolled out of sight. */
function showAlert(words: string) {
  const alert = document.getElementById(ALERT) ?? document.body.appendChild(document.createElement("div"));
  alert.id = ALERT;
  alert.setAttribute("role", "alert");
  alert.textContent = words;
}

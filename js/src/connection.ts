import type { AnyModel } from "@anywidget/types";
import { useEffect, useMemo, useState } from "preact/hooks";
import { download } from "./files";
import { patched, sharing } from "./patches";
import type { Download, InRoom, LiveScene, Reply, Request } from "./protocol";

// Sending adds these, and would write over a message's own.
type NoEnvelope = { id?: never; visit?: never };

/** Sends a message to Python. The promise says whether it went well. With `onError`, the widget does not say. */
export type Send<Message> = (
  message: Message & Pick<Request, "quiet" | "unasked"> & NoEnvelope,
  onError?: (error: string) => void,
) => Promise<boolean>;
export type Traits = { scene: string; backdrop: string };

type Silence = "busy" | "dead" | "offline" | "unheard" | "no_reply";
type Kernel = { status: string; connectionStatus: string; clientId?: string };

const PATIENCE_MS = 1500;

/** The latest scene, a way to talk to the kernel, and what to tell the user when that goes wrong. */
export function useConnection<Scene, Message>(model: AnyModel<Traits>) {
  const read = useMemo(() => sceneReader<Scene & LiveScene & InRoom>(model), [model]);
  const [scene, setScene] = useState(read);
  const visit = useMemo(() => visitOf(model), [model]);
  const [trouble, setTrouble] = useState<Silence | { error: string } | null>(null);
  const waiting = useMemo(() => new Map<string, (reply: Reply) => void>(), []);
  const quiet = useMemo(() => new Set<string>(), []);

  useEffect(() => {
    function onScene() {
      setScene(read());
      // Each stays in `waiting`, since an error may still follow the scene.
      for (const id of quiet) waiting.get(id)?.({ id, error: null });
      quiet.clear();
    }
    function onReply(reply: Reply) {
      waiting.get(reply.id)?.(reply);
      waiting.delete(reply.id);
      quiet.delete(reply.id);
    }
    model.on("change:scene", onScene);
    model.on("change:backdrop", onScene);
    model.on("msg:custom", onReply);
    onScene();
    return () => {
      model.off("change:scene", onScene);
      model.off("change:backdrop", onScene);
      model.off("msg:custom", onReply);
    };
  }, [model, read, waiting, quiet]);

  const send: Send<Message> = useMemo(() => {
    let watch = 0;
    return (message, onError) =>
      new Promise((resolve) => {
        // Every view of a widget hears every reply, so the id must be this view's own.
        const id = Math.random().toString(36).slice(2);
        try {
          model.send({ ...message, id, visit } satisfies Request);
        } catch {
          setTrouble(isOffline(model) ? "offline" : "dead");
          return resolve(false);
        }
        if (message.unasked) return void waiting.set(id, ({ error }) => resolve(!error));
        if (message.quiet) quiet.add(id);
        watch ||= setInterval(() => setTrouble(whySilent(model)), PATIENCE_MS);
        waiting.set(id, ({ error, file }) => {
          clearInterval(watch);
          watch = 0;
          setTrouble(error && !onError ? { error } : null);
          if (error) onError?.(error);
          if (file) download(file.name, contentOf(file), "application/octet-stream");
          resolve(!error);
        });
      });
  }, [model, waiting, quiet, visit]);

  const notice = typeof trouble === "string" ? scene.shell[trouble] : trouble?.error;
  return { scene, send, visit, notice, isWaiting: trouble === "busy" || trouble === "no_reply" };
}

function contentOf({ content, isBase64 }: Download) {
  return isBase64 ? Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0)) : content;
}

/** The `scene` trait is a patch on `backdrop`, so it is read only through this. */
export function sceneReader<Scene>(model: AnyModel<Traits>) {
  let last = { backdropText: "", backdrop: {} as unknown, sceneText: "", scene: null as Scene };
  return () => {
    const [backdropText, sceneText] = [model.get("backdrop"), model.get("scene")];
    if (backdropText !== last.backdropText || sceneText !== last.sceneText) {
      const backdrop = backdropText === last.backdropText ? last.backdrop : JSON.parse(backdropText);
      const whole = patched(backdrop, JSON.parse(sceneText)) as Scene;
      // Only the board has a backdrop. The other views take each new scene as a cue to catch up.
      const scene = backdropText === "{}" ? whole : sharing(last.scene, whole);
      last = { backdropText, backdrop, sceneText, scene };
    }
    return last.scene;
  };
}

/** Undefined where the host does not tell, and null where it has no kernel. */
function kernelOf(model: AnyModel<Traits>): Kernel | null | undefined {
  try {
    return (model.widget_manager as { kernel?: Kernel | null } | undefined)?.kernel;
  } catch {
    return undefined;
  }
}

/** Differs each time that a page is loaded, or a notebook is opened in it. Every bundle gets the same. */
function visitOf(model: AnyModel<Traits>) {
  const page = globalThis as { tilesWidgetVisit?: string };
  page.tilesWidgetVisit ??= Math.random().toString(36).slice(2);
  return page.tilesWidgetVisit + (kernelOf(model)?.clientId ?? "");
}

function isOffline(model: AnyModel<Traits>) {
  const kernel = kernelOf(model);
  return !!kernel && kernel.connectionStatus !== "connected" && !kernel.status.includes("starting");
}

function whySilent(model: AnyModel<Traits>): Silence {
  const kernel = kernelOf(model);
  if (kernel === undefined) return "no_reply";
  if (isOffline(model)) return "offline";
  if (kernel?.status === "busy") return "busy";
  return navigator.onLine || !kernel ? "unheard" : "offline";
}

import type { AnyModel } from "@anywidget/types";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Envelope, LiveScene, Reply } from "./protocol";

/** Sends a message to Python. The promise says whether it was handled without an error. */
export type Send<Message> = (message: Message) => Promise<boolean>;

const BUSY_AFTER_MS = 1500;

/** The latest scene, a way to talk to the kernel, and what to tell the user when that goes wrong. */
export function useConnection<Scene, Message>(model: AnyModel<{ scene: string }>) {
  const [scene, setScene] = useState<Scene & LiveScene>(() => JSON.parse(model.get("scene")));
  const [trouble, setTrouble] = useState<"busy" | "dead" | { error: string } | null>(null);
  const waiting = useMemo(() => new Map<string, (error: string | null) => void>(), []);

  useEffect(() => {
    const onScene = () => setScene(JSON.parse(model.get("scene")));
    const onReply = (reply: Reply) => waiting.get(reply.id)?.(reply.error);
    model.on("change:scene", onScene);
    model.on("msg:custom", onReply);
    onScene();
    return () => {
      model.off("change:scene", onScene);
      model.off("msg:custom", onReply);
    };
  }, [model, waiting]);

  const send: Send<Message> = useMemo(
    () => (message) =>
      new Promise((resolve) => {
        // Every view of a widget hears every reply, so the id must be this view's own.
        const id = Math.random().toString(36).slice(2);
        try {
          model.send({ ...message, id } satisfies Envelope);
        } catch {
          setTrouble("dead");
          return resolve(false);
        }
        const timer = setTimeout(() => setTrouble("busy"), BUSY_AFTER_MS);
        waiting.set(id, (error) => {
          clearTimeout(timer);
          waiting.delete(id);
          setTrouble(error ? { error } : null);
          resolve(!error);
        });
      }),
    [model, waiting],
  );

  const notice = typeof trouble === "string" ? scene.shell[trouble] : trouble?.error;
  return { scene, send, notice };
}

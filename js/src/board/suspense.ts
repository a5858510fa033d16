// A move that has just been played is shown before it is told: till the pawn stops, all else stays as it was.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Node } from "../nodes";
import type { Frame, Motion, MovingFrame } from "../protocol";
import { isStill, move, moveCues, shuffle } from "./motion";
import { type Cue, play } from "./sound";

export type Playable = MovingFrame & { revision: number };

/** "looking" is the pause with the last tile on view before a shuffle. */
type Stage = "moving" | "looking" | "told" | "skipped";

const LOOK_MS = 1100;

/** `shown` is the scene to draw now. While `isWaiting`, it is not yet the newest. */
export function useSuspense<Scene extends Playable>(scene: Scene, root: { current: Element | null }) {
  const [, redraw] = useState({});
  const latest = useRef(scene);
  const step = useRef({ before: scene, motion: null as Motion | null, stage: "told" as Stage });
  if (latest.current.revision !== scene.revision) {
    const motion = scene.revision === latest.current.revision + 1 ? scene.motion : null;
    const stage = !motion?.suspense ? "told" : motion.cap && !isStill() ? "moving" : afterMoving(scene);
    step.current = { before: latest.current, motion, stage };
  }
  latest.current = scene;
  const current = step.current;
  const { before, motion, stage } = current;

  function goOn(to: Stage) {
    current.stage = to;
    redraw({});
  }

  useLayoutEffect(() => {
    if (!motion || !root.current) return;
    if (stage === "looking") {
      const timer = setTimeout(() => goOn("told"), LOOK_MS);
      return () => clearTimeout(timer);
    }
    const animations = isStill() ? [] : animate(root.current, motion, stage);
    const silence = play(
      stage === "moving" ? moveCues(motion) : motion.suspense ? toldCues(before, scene) : [],
    );
    let isOver = false;
    if (stage === "moving")
      void Promise.allSettled(animations.map((each) => each?.finished)).then(
        () => isOver || goOn(afterMoving(scene)),
      );
    return () => {
      isOver = true;
      silence();
      for (const animation of animations) animation?.cancel();
    };
  }, [current, stage]);

  let shown = scene;
  if (stage === "moving" && motion)
    shown = {
      ...before,
      tabletop: tableOnTheWay(before.tabletop, (scene.prelude ?? scene).tabletop, motion),
    };
  else if (stage === "looking") shown = { ...before, ...scene.prelude };
  const isShuffling = stage === "told" && !!motion?.shuffle && !isStill();
  return { shown, isWaiting: shown !== scene, isShuffling, skip: () => goOn("skipped") };
}

const afterMoving = (scene: Playable): Stage => (scene.prelude ? "looking" : "told");

/** A step that was only stepped to is told at once, and its pieces catch up. */
function animate(root: Element, motion: Motion, stage: Stage) {
  if (stage === "skipped") return [];
  if (stage === "told" && motion.shuffle) return shuffle(root, motion);
  return stage === "moving" || !motion.suspense ? move(root, motion) : [];
}

function toldCues(before: Frame, scene: MovingFrame): Cue[] {
  const chips = (frame: Frame) => frame.players.flatMap(({ columns }) => columns.filter(Boolean)).length;
  if (scene.ending?.[1]["data-is-cheered"] === "true") return [["win", 0]];
  if (chips(scene) > chips(before)) return [["take", 0]];
  if (scene.motion?.shuffle) return [["shuffle", 0]];
  return scene.motion?.cap && isStill() ? [["turn", 0]] : [];
}

const partsOf = (node?: Node) => (node?.[2] ?? []) as Node[];
const withParts = (node: Node, parts: (Node | undefined)[]) =>
  [node[0], node[1], parts.filter(Boolean)] as Node;

/** The old table with the new tiles, caps and mover's pawn. Its layers are those of `tabletop.py`. */
function tableOnTheWay(before: Node, after: Node, motion: Motion): Node {
  const [ring, streak, oldSlots, oldPieces] = partsOf(before);
  const [, , slots, pieces] = partsOf(after);
  const [tiles, caps, fronts] = partsOf(slots);
  const oldFronts = partsOf(partsOf(oldSlots)[2]);
  if (!slots || !fronts || !oldPieces) return after;
  // A front is a halo, a letter and perhaps a badge. Its label, for a screen reader, has the number.
  const waitingFronts = partsOf(fronts).map((front, index): Node => {
    const old = oldFronts[index];
    const badges = front[1]["data-slot"] === motion.tile ? [] : partsOf(old).slice(2);
    return [front[0], { ...old?.[1], "aria-disabled": "true" }, [...partsOf(front).slice(0, 2), ...badges]];
  });
  const isMover = (piece: Node) => String(piece[1]["data-pawn"]) === String(motion.pawn?.seat);
  const mover = partsOf(pieces).find(isMover);
  const waitingPieces = partsOf(oldPieces).map((each) =>
    mover && isMover(each) ? asLargeAs(each, mover) : each,
  );
  return withParts(after, [
    ring,
    streak,
    withParts(slots, [tiles, caps, withParts(fronts, waitingFronts)]),
    withParts(oldPieces, waitingPieces),
  ]);
}

/** A pawn that shrank as it set out would tell that it is going to share a space. */
function asLargeAs(old: Node, pawn: Node): Node {
  const [[was], [is]] = [partsOf(old), partsOf(pawn)];
  if (!was || !is) return pawn;
  const [place] = String(is[1].transform).split(" scale");
  const transform = String(was[1].transform).replace(/translate\(.*?\)/, place ?? "");
  return withParts(pawn, [[is[0], { transform }, is[2]]]);
}

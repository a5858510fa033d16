// The table always holds the pieces where they end up. Animations only show how they came there, so one
// that is cut short or skipped leaves nothing wrong.
import type { Motion } from "../protocol";
import type { Cue } from "./sound";

type Offset = [x: number, y: number];

const CAP_MS = 380;
const TILE_MS = 260;
const SPACE_MS = 130;
const LONGEST_WALK_MS = 1200;
const BEFORE_JUMP_MS = 250;
const JUMP_MS = 650;
export const SHUFFLE_MS = 1100;

export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const at = ([x, y]: Offset) => ({ transform: `translate(${x}px, ${y}px)` });
const walkMs = (motion: Motion) =>
  Math.min(((motion.pawn?.path.length ?? 1) - 1) * SPACE_MS, LONGEST_WALK_MS);
const pawnMs = (motion: Motion) => walkMs(motion) + (motion.jump ? BEFORE_JUMP_MS + JUMP_MS : 0);

export function moveCues(motion: Motion): Cue[] {
  const spaces = (motion.pawn?.path.length ?? 1) - 1;
  const arrival = (space: number) => CAP_MS + TILE_MS + (walkMs(motion) * (space + 0.6)) / spaces;
  const steps = Array.from({ length: spaces }, (_, space): Cue => ["space", arrival(space)]);
  return [["slide", 0], ["turn", CAP_MS + TILE_MS / 2], ...steps];
}

export function move(root: Element, motion: Motion) {
  const { cap, tile, pawn } = motion;
  if (!cap || !pawn) return [];
  const part = (selector: string) => root.querySelector(selector);
  return [
    part(`[data-cap="${cap.slot}"]`)?.animate([at(cap.offset), at([0, 0])], {
      duration: CAP_MS,
      easing: "ease-out",
    }),
    part(`[data-tile="${tile}"]`)?.animate(
      { transform: ["scaleX(1)", "scaleX(0)", "scaleX(1)"] },
      { delay: CAP_MS, duration: TILE_MS },
    ),
    part(`[data-tile="${tile}"] .tw-face`)?.animate({ opacity: [0, 0] }, CAP_MS + TILE_MS / 2),
    part(`[data-pawn="${pawn.seat}"]`)?.animate(pawnFrames(pawn.path, motion), {
      delay: CAP_MS + TILE_MS,
      duration: pawnMs(motion),
      fill: "backwards",
    }),
  ];
}

/** A step for each space. Before a jump the pawn rests, so that the class sees where it stopped. */
function pawnFrames(path: Offset[], motion: Motion): Keyframe[] {
  const steps = path.map((offset) => ({ ...at(offset), easing: "ease-in-out" }));
  const stop = path[path.length - 1];
  if (!motion.jump || !stop) return steps;
  const [arrives, leaves] = [walkMs(motion), walkMs(motion) + BEFORE_JUMP_MS];
  return [
    ...steps.slice(0, -1),
    { ...at(stop), offset: arrives / pawnMs(motion) },
    { ...at(stop), offset: leaves / pawnMs(motion) },
    ...motion.jump.map(at),
  ];
}

/** Every cap and tile goes to the middle, swirls, and comes back: none can be followed. */
export function shuffle(root: Element, motion: Motion) {
  return Object.entries(motion.shuffle ?? {}).flatMap(([slot, [x, y]]) => {
    const swirl: Offset[] = [
      [0, 0],
      [x, y],
      [x + y / 2, y - x / 2],
      [x * 1.5, y * 1.5],
      [x, y],
      [0, 0],
    ];
    return [...root.querySelectorAll(`[data-cap="${slot}"], [data-tile="${slot}"]`)].map((piece) =>
      piece.animate(swirl.map(at), { duration: SHUFFLE_MS, easing: "ease-in-out" }),
    );
  });
}

import type { LiveScene } from "../connection";
import type { Node } from "../nodes";

/** The plain data that `drawing/scene.py` and `widgets/game_widget.py` send. The view knows no rule. */
export interface Scene extends LiveScene, Frame {
  revision: number;
  /** Set when this scene is one step on from the last. */
  motion: Motion | null;
  /** The moment before a shuffle, with the last tile still on view. */
  prelude: Frame | null;
  botDue: boolean;
  hasBots: boolean;
  timeline: Timeline;
  panels: { key: string; title: string; content: Node }[];
  settings: Settings;
  memories: { value: number | null; label: string }[];
  paces: { value: number; label: string }[];
  words: Record<string, string>;
}

export interface Frame {
  table: Node;
  said: string;
  prompt: string;
  buttons: { action: string; label: string }[];
  players: Player[];
  odds: Odds | null;
  landings: Record<string, Landing>;
}

export interface Settings {
  show_odds: boolean;
  as_percent: boolean;
  xray: boolean;
  coach: boolean;
  paused: boolean;
  locked: boolean;
  memory: number | null;
  pace: number;
}

export interface Player {
  name: string;
  label: string;
  icon: Node;
  columns: (Node | null)[];
  tally: string;
  active: boolean;
}

export interface Odds {
  title: string;
  count: string;
  evidence: string;
  numbers: string[];
  /** How long a row can be, which sets the size of its type. */
  characters: number;
  rows: { slot: string; cells: { text: string; shade: number }[] }[];
}

export interface Landing {
  summary: string;
  spoken: string;
  marks: Node;
}

export interface Timeline {
  step: number;
  last: number;
  label: string;
  moves: { step: number; seat: number; short: string; label: string }[];
}

/** Offsets are from where a piece ends up, in the table's own units. */
export type Offset = [x: number, y: number];

export interface Motion {
  cap?: { slot: string; offset: Offset };
  tile?: string;
  pawn?: { seat: number; path: Offset[] };
  shuffle?: Record<string, Offset>;
}

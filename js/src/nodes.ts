import { type ComponentChild, h } from "preact";

/** A picture as Python's `drawing/svg.py` makes it. */
export type Node = [tag: string, attributes: Record<string, string | number>, children: (Node | string)[]];

export function paint(node: Node | string): ComponentChild {
  return typeof node === "string" ? node : h(node[0], node[1], ...node[2].map(paint));
}

import { type ComponentChild, h } from "preact";

/** A picture as Python's `drawing/svg.py` makes it. */
export type Node = [tag: string, attributes: Record<string, string | number>, children: (Node | string)[]];

// Preact passes over an element that is the very one it painted last time.
const painted = new WeakMap<Node, ComponentChild>();

export function paint(node: Node | string): ComponentChild {
  if (typeof node === "string") return node;
  if (!painted.has(node)) painted.set(node, h(node[0], node[1], ...node[2].map(paint)));
  return painted.get(node);
}

import { type Edge, type Node, Position } from "@xyflow/react";
import type { Message } from "../api/types";
import type { Tree } from "../state/tree";
import { type Box, HEIGHT, type Layout, WIDTH } from "./geometry";

export type MessageNode = Node<{ message: Message; onPath: boolean; chosen: boolean }>;

// Told in advance, so React Flow has nothing to measure before it draws.
const SHAPE = {
  type: "message",
  width: WIDTH,
  height: HEIGHT,
  measured: { width: WIDTH, height: HEIGHT },
  handles: [
    { type: "target" as const, position: Position.Top, x: WIDTH / 2, y: 0, width: 0, height: 0 },
    { type: "source" as const, position: Position.Bottom, x: WIDTH / 2, y: HEIGHT, width: 0, height: 0 },
  ],
};

/** Gives React Flow only what is in sight, and the same object for as long as it looks the same. */
export class Elements {
  readonly #nodes = new Map<string, MessageNode>();
  readonly #edges = new Map<string, Edge>();

  constructor(
    readonly tree: Tree,
    readonly layout: Layout,
  ) {}

  within(box: Box, path: ReadonlySet<number>, chosen: number) {
    const { tree, layout } = this;
    const ids = new Set<number>();
    const edges: Edge[] = [];
    const meets = (left: number, top: number, right: number, bottom: number) =>
      left < box.right && right + WIDTH > box.left && top < box.bottom && bottom + HEIGHT > box.top;
    for (const [id, { x, y }] of layout.points) {
      const isSeen = meets(x, y, x, y);
      if (isSeen) ids.add(id);
      const parent = tree.parent(id);
      const from = layout.points.get(parent);
      if (!from || !meets(Math.min(x, from.x), from.y, Math.max(x, from.x), y)) continue;
      // The lines to the outermost children cover those to the others that are out of sight.
      const siblings = tree.children(parent);
      if (isSeen || path.has(id) || id === siblings[0] || id === siblings.at(-1)) {
        ids.add(id).add(parent);
        edges.push(this.#edge(parent, id, path.has(id)));
      }
    }
    edges.sort((a, b) => Number(Boolean(a.className)) - Number(Boolean(b.className))); // the path on top
    const nodes = [...ids].sort((a, b) => a - b).map((id) => this.#node(id, path.has(id), id === chosen));
    return { nodes, edges };
  }

  #node(id: number, onPath: boolean, chosen: boolean) {
    return remembered(this.#nodes, `${id} ${onPath} ${chosen}`, () => ({
      ...SHAPE,
      id: String(id),
      position: this.layout.points.get(id)!,
      data: { message: this.tree.byId.get(id)!, onPath, chosen },
    }));
  }

  #edge(parent: number, id: number, onPath: boolean) {
    return remembered(this.#edges, `${id} ${onPath}`, () => ({
      id: `to ${id}`,
      type: "smoothstep",
      source: String(parent),
      target: String(id),
      className: onPath ? "on-path" : "",
      interactionWidth: 0,
      pathOptions: { offset: 8, borderRadius: 10 },
      domAttributes: { "aria-hidden": true },
    }));
  }
}

function remembered<T>(known: Map<string, T>, key: string, make: () => T): T {
  if (!known.has(key)) known.set(key, make());
  return known.get(key)!;
}

import type { Tree } from "../state/tree";
import { type Box, COLUMN, HEIGHT, type Layout, type Point, ROW, WIDTH } from "./geometry";

/**
 * The tree with its runs of messages collapsed, since Dagre is slow on long chains. A run is cut at each depth
 * where any branch forks: Dagre keeps apart only the nodes of one rank.
 */
export interface Skeleton {
  /** For each run, its parent's index, or -1. Parents come first. */
  parents: number[];
  /** For each run, its first message. */
  firsts: number[];
  places: Map<number, { run: number; depth: number }>;
}

export function skeletonOf(tree: Tree): Skeleton {
  const depths = new Map([[0, -1]]);
  const cuts = new Set([0]);
  for (const { id } of tree.messages) {
    depths.set(id, depths.get(tree.parent(id))! + 1);
    if (tree.siblings(id).length > 1) cuts.add(depths.get(id)!);
  }
  const skeleton: Skeleton = { parents: [], firsts: [], places: new Map() };
  for (const { id } of tree.messages) {
    const depth = depths.get(id)!;
    let run = skeleton.places.get(tree.parent(id))?.run ?? -1;
    if (cuts.has(depth)) {
      run = skeleton.parents.push(run) - 1;
      skeleton.firsts.push(id);
    }
    skeleton.places.set(id, { run, depth });
  }
  return skeleton;
}

/** `known` has the columns of the messages that Dagre has seen. Any other goes below its parent, or aside. */
export function layoutOf(tree: Tree, { places }: Skeleton, known: ReadonlyMap<number, number>): Layout {
  const points = new Map<number, Point>();
  const rows = new Map<number, number>(); // by depth, the rightmost column that is taken
  const bounds: Box = { left: Infinity, top: 0, right: -Infinity, bottom: 0 };
  for (const { id } of tree.messages) {
    const { depth } = places.get(id)!;
    const parent = points.get(tree.parent(id));
    const aside = Math.max((rows.get(depth) ?? -COLUMN) + COLUMN, parent?.x ?? 0);
    const x = known.get(id) ?? (parent && tree.siblings(id)[0] === id ? parent.x : aside);
    points.set(id, { x, y: depth * ROW });
    rows.set(depth, Math.max(x, rows.get(depth) ?? x));
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x + WIDTH);
    bounds.bottom = Math.max(bounds.bottom, depth * ROW + HEIGHT);
  }
  return { points, bounds };
}

import { Graph, layout } from "@dagrejs/dagre";
import { COLUMN, GAP, WIDTH } from "./geometry";

/** Dagre's time grows with the square of the ranks, and it recurses through them. */
const MOST_RANKS = 40;

/** Takes each run's parent, and gives each run's column. */
onmessage = ({ data: parents }: MessageEvent<number[]>) => {
  const ranks: number[] = [];
  const storeys: number[][] = [];
  parents.forEach((parent, run) => {
    ranks[run] = (ranks[parent] ?? -1) + 1;
    (storeys[Math.floor(ranks[run] / MOST_RANKS)] ??= []).push(run);
  });
  const columns: number[] = [];
  for (const runs of storeys) place(runs, parents, columns);
  postMessage(columns);
};

/** Lays out one storey of the tree, below the runs that it hangs from. */
function place(runs: number[], parents: number[], columns: number[]) {
  const above = [...new Set(runs.map((run) => parents[run]!))].filter((run) => run in columns);
  above.sort((a, b) => columns[a]! - columns[b]!);
  const graph = new Graph().setGraph({ nodesep: GAP, edgesep: 0, ranker: "tight-tree" });
  // Names that are not numbers keep the order in which they are added.
  for (const run of [...above, ...runs]) graph.setNode(`r${run}`, { width: WIDTH, height: 1 });
  for (const run of runs) if (parents[run]! >= 0) graph.setEdge(`r${parents[run]}`, `r${run}`, {});
  layout(graph, { disableOptimalOrderHeuristic: true }); // a tree in its own order has no crossings
  const column = (run: number) => graph.node(`r${run}`).x as number;
  const shift = above.length ? above.reduce((sum, run) => sum + columns[run]! - column(run), 0) / above.length : -COLUMN;
  for (const run of runs) columns[run] = Math.round(column(run) + shift);
}

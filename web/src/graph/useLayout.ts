import { useEffect, useMemo, useRef, useState } from "react";
import type { Tree } from "../state/tree";
import type { Layout } from "./geometry";
import { layoutOf, skeletonOf } from "./skeleton";

/** Dagre runs in a worker, and only when the tree forks anew. Until its first answer there is no layout. */
export function useLayout(tree: Tree): Layout | undefined {
  const skeleton = useMemo(() => skeletonOf(tree), [tree.messages]);
  const shape = useMemo(() => skeleton.parents.join(), [skeleton]);
  const [known, setKnown] = useState<ReadonlyMap<number, number>>();
  const idle = useRef<Worker>(null);

  useEffect(() => {
    const worker = idle.current ?? new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" });
    idle.current = null;
    worker.onmessage = ({ data: columns }: MessageEvent<number[]>) => {
      idle.current = worker;
      setKnown(new Map(skeleton.firsts.map((id, run) => [id, columns[run]!])));
    };
    worker.onerror = () => setKnown((known) => known ?? new Map()); // untidy, but all there
    worker.postMessage(skeleton.parents);
    return () => {
      if (idle.current !== worker) worker.terminate();
    };
  }, [shape]);
  useEffect(() => () => idle.current?.terminate(), []);

  return useMemo(() => known && layoutOf(tree, skeleton, known), [skeleton, known]);
}

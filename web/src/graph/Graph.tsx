import { Handle, type NodeProps, Position, ReactFlow, useViewportStore } from "@xyflow/react";
import { LocateFixed, Minus, Plus } from "lucide-react";
import { type KeyboardEvent, memo, useCallback, useMemo } from "react";
import type { Message } from "../api/types";
import { IconButton } from "../parts/IconButton";
import { useStore } from "../state/context";
import type { Tree } from "../state/tree";
import { authorOf } from "../talk/items";
import { useTexts } from "../texts";
import { Elements, type MessageNode } from "./elements";
import type { Layout } from "./geometry";
import { Overview } from "./Overview";
import { MAX_ZOOM, MIN_ZOOM, useCamera } from "./useCamera";

const TILE = 150; // what is drawn changes only when the view crosses a tile's edge

const Card = memo(function Card({ data: { message, onPath, chosen } }: NodeProps<MessageNode>) {
  const { t, when } = useTexts();
  return (
    <div className={`node ${message.role} ${onPath ? "on-path" : ""}`} role="button" aria-pressed={chosen}>
      <Handle type="target" position={Position.Top} isConnectable={false} />
      <header>
        <b>{authorOf(message, t)}</b>
        <time>{when(message.at)}</time>
      </header>
      <p>{message.label}</p>
      <Handle type="source" position={Position.Bottom} isConnectable={false} />
    </div>
  );
});

const NODE_TYPES = { message: Card };

export function Graph({ tree, path, layout }: { tree: Tree; path: readonly Message[]; layout: Layout }) {
  const { t } = useTexts();
  const store = useStore();
  const chosen = path.at(-1)?.id ?? 0;
  const onPath = useMemo(() => new Set(path.map((one) => one.id)), [path]);
  const camera = useCamera(layout, chosen);
  const tiles = useViewportStore(({ transform: [x, y, zoom], width, height }) =>
    [-x, -y, width - x, height - y].map((edge) => Math.floor(edge / zoom / TILE)).join(),
  );
  const elements = useMemo(() => new Elements(tree, layout), [layout]);
  const { nodes, edges } = useMemo(() => {
    const [left = 0, top = 0, right = 0, bottom = 0] = tiles.split(",").map((tile) => Number(tile) * TILE);
    const box = { left: left - TILE, top: top - TILE, right: right + 2 * TILE, bottom: bottom + 2 * TILE };
    return elements.within(box, onPath, chosen);
  }, [elements, tiles, onPath]);
  const onNodeClick = useCallback((_: unknown, node: MessageNode) => store.choose(node.data.message.id), [store]);

  function onKeyDown(event: KeyboardEvent) {
    const siblings = tree.siblings(chosen);
    const next = {
      ArrowUp: tree.parent(chosen),
      ArrowDown: tree.children(chosen).at(-1),
      ArrowLeft: siblings[siblings.indexOf(chosen) - 1],
      ArrowRight: siblings[siblings.indexOf(chosen) + 1],
      Home: path[0]?.id,
      End: event.key === "End" && tree.latestBelow(chosen),
    }[event.key];
    if (!next) return;
    event.preventDefault();
    store.choose(next);
  }

  return (
    <div className="canvas" tabIndex={0} role="group" aria-label={t("graph-keys")} onKeyDown={onKeyDown}>
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        onNodeClick={onNodeClick}
        minZoom={MIN_ZOOM}
        maxZoom={MAX_ZOOM}
        panOnScroll
        panOnScrollSpeed={1}
        zoomOnDoubleClick={false}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        disableKeyboardA11y
        deleteKeyCode={null}
      />
      <div className="controls">
        <IconButton icon={Plus} label={t("zoom-in")} onClick={camera.zoomIn} />
        <IconButton icon={Minus} label={t("zoom-out")} onClick={camera.zoomOut} />
        <IconButton icon={LocateFixed} label={t("to-chosen")} onClick={camera.toChosen} />
      </div>
      <Overview tree={tree} layout={layout} onPath={onPath} onPoint={camera.centre} />
    </div>
  );
}

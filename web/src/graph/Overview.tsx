import { useViewportStore } from "@xyflow/react";
import { type PointerEvent, useMemo } from "react";
import type { Tree } from "../state/tree";
import { type Box, HEIGHT, type Layout, type Point, WIDTH } from "./geometry";

const [ACROSS, DOWN, PADDING] = [104, 136, 8]; // px
const FEWEST = 20; // messages; a smaller tree needs no map

interface Props {
  tree: Tree;
  layout: Layout;
  onPath: ReadonlySet<number>;
  onPoint(point: Point): void;
}

/** A map of the whole tree, stretched to fit. React Flow's own would know only the nodes in sight. */
export function Overview({ tree, layout: { points, bounds }, onPath, onPoint }: Props) {
  const across = (x: number) => (ACROSS * (x - bounds.left)) / (bounds.right - bounds.left);
  const down = (y: number) => (DOWN * y) / bounds.bottom;
  const [all, chosen] = useMemo(() => {
    const middle = ({ x, y }: Point) => `${across(x + WIDTH / 2).toFixed(0)} ${down(y + HEIGHT / 2).toFixed(0)}`;
    const line = (id: number) => `M${middle(points.get(tree.parent(id)) ?? points.get(id)!)}L${middle(points.get(id)!)}`;
    return [points.keys(), onPath].map((ids) => [...new Set(Array.from(ids, line))].join(""));
  }, [points, onPath]);

  function point({ buttons, clientX, clientY, currentTarget }: PointerEvent) {
    const { left, top } = currentTarget.getBoundingClientRect();
    const share = (offset: number, size: number) => Math.min(Math.max((offset - PADDING) / size, 0), 1);
    const x = bounds.left + share(clientX - left, ACROSS) * (bounds.right - bounds.left);
    const y = share(clientY - top, DOWN) * bounds.bottom;
    // To the nearest message: on so small a map, a pixel beside a branch is empty canvas.
    const distance = (one: Point) => Math.hypot(across(one.x) - across(x), down(one.y) - down(y));
    const nearest = () => [...points.values()].reduce((a, b) => (distance(b) < distance(a) ? b : a));
    if (buttons) onPoint({ x: nearest().x + WIDTH / 2, y: nearest().y + HEIGHT / 2 });
  }

  if (points.size < FEWEST) return null;
  return (
    <div className="overview" aria-hidden onPointerDown={point} onPointerMove={point}>
      <svg width={ACROSS} height={DOWN}>
        <path d={all} />
        <path d={chosen} className="on-path" />
      </svg>
      <Frame bounds={bounds} />
    </div>
  );
}

function Frame({ bounds }: { bounds: Box }) {
  const [x, y, zoom] = useViewportStore((state) => state.transform);
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const [wide, tall] = [ACROSS / (bounds.right - bounds.left) / zoom, DOWN / bounds.bottom / zoom];
  const translate = `${PADDING - (x + bounds.left * zoom) * wide}px ${PADDING - y * tall}px`;
  return <div className="frame" style={{ translate, width: width * wide, height: height * tall }} />;
}

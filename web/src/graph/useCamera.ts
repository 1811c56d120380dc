import { useReactFlow, useViewportStore } from "@xyflow/react";
import { useEffect, useRef } from "react";
import { HEIGHT, type Layout, type Point, WIDTH } from "./geometry";

export const MIN_ZOOM = 0.3;
export const MAX_ZOOM = 1.5;
const READABLE_ZOOM = 0.75;
const [SIDE, END] = [32, 72]; // margins; the controls stand at the lower end
const GLIDE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 200; // ms

/** Opens on the whole tree if that is readable, and keeps the chosen message in sight. */
export function useCamera({ points, bounds }: Layout, chosen: number) {
  const flow = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const hasOpened = useRef(false);

  function toChosen(duration: number) {
    const point = points.get(chosen) ?? { x: 0, y: 0 };
    const fitting = Math.min(
      (width - 2 * SIDE) / (bounds.right - bounds.left),
      (height - 2 * END) / (bounds.bottom - bounds.top),
    );
    const zoom = hasOpened.current ? flow.getZoom() : Math.min(Math.max(fitting, READABLE_ZOOM), 1);
    // On the message, but with no more empty canvas than need be.
    const offset = (middle: number, low: number, high: number, room: number, margin: number) => {
      const [least, most] = [room - margin - high * zoom, margin - low * zoom];
      return least > most ? (least + most) / 2 : Math.min(Math.max(room / 2 - middle * zoom, least), most);
    };
    const x = offset(point.x + WIDTH / 2, bounds.left, bounds.right, width, SIDE);
    const y = offset(point.y + HEIGHT / 2, bounds.top, bounds.bottom, height, END);
    void flow.setViewport({ x, y, zoom }, { duration, interpolate: "linear" });
  }

  useEffect(() => {
    const point = points.get(chosen);
    if (!point || !width || !height || !flow.viewportInitialized) return;
    const { x, y, zoom } = flow.getViewport();
    const [left, top] = [x + point.x * zoom, y + point.y * zoom];
    const isInSight = left >= 0 && top >= 0 && left + WIDTH * zoom <= width && top + HEIGHT * zoom <= height;
    const isNear = Math.abs(left) < 2 * width && Math.abs(top) < 2 * height;
    if (!hasOpened.current || !isInSight) toChosen(hasOpened.current && isNear ? GLIDE : 0);
    hasOpened.current = true;
  }, [points.get(chosen)?.x, chosen, width, height, flow.viewportInitialized]);

  return {
    toChosen: () => toChosen(0),
    zoomIn: () => flow.zoomIn({ duration: GLIDE }),
    zoomOut: () => flow.zoomOut({ duration: GLIDE }),
    centre: ({ x, y }: Point) => flow.setCenter(x, y, { zoom: flow.getZoom() }),
  };
}

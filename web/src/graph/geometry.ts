export const WIDTH = 208;
export const HEIGHT = 72;
export const GAP = 24;
export const COLUMN = WIDTH + GAP;
export const ROW = HEIGHT + 32;

export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Layout {
  /** Each message's top left corner. */
  points: Map<number, Point>;
  bounds: Box;
}

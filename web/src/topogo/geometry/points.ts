/** Arithmetic on points of three or four coordinates, as if their space were flat. */

import type { Size, Vec } from "./types";

export const mapped = (point: Vec, change: (value: number, axis: number) => number): Vec =>
  (point as readonly number[]).map(change) as unknown as Vec;

export const mixed = (a: Vec, ofA: number, b: Vec, ofB: number): Vec =>
  mapped(a, (value, axis) => value * ofA + (b[axis] ?? 0) * ofB);

export const scaled = (point: Vec, factor: number): Vec => mapped(point, (x) => x * factor);

export const dot = (a: Vec, b: Vec): number =>
  a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + (a[3] ?? 0) * (b[3] ?? 0);

export const norm = (point: Vec): number => Math.sqrt(dot(point, point));

export const gap = (a: Vec, b: Vec): number => norm(mixed(a, 1, b, -1));

/** The direction of a point from the origin: any, for the origin itself. */
export const unit = (point: Vec): Vec => (norm(point) ? scaled(point, 1 / norm(point)) : [1, 0, 0]);

/** How far a point is inside a box that has a corner at the origin. */
export const inset = ([x, y, z]: Vec, size: Size): number =>
  Math.min(x, y, z, size[0] - x, size[1] - y, size[2] - z);

export const withAxis = (pos: Vec, axis: number, value: number): Vec =>
  mapped(pos, (old, each) => (each === axis ? value : old));

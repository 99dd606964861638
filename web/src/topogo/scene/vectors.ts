import type { Vec } from "./types";

export const AXES = [0, 1, 2] as const;
export type Axis = (typeof AXES)[number];

export const distance = (a: Vec, b: Vec): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);

export const eachAxis = (value: (axis: Axis) => number): Vec => [value(0), value(1), value(2)];

export const between = (a: Vec, b: Vec): Vec => eachAxis((axis) => (a[axis] + b[axis]) / 2);

export const centreOf = (size: Vec): Vec => between([0, 0, 0], size);

/** The point with one coordinate changed. */
export const moved = (point: Vec, axis: Axis, to: number): Vec =>
  eachAxis((each) => (each === axis ? to : point[each]));

export const onFloor = (point: Vec): Vec => moved(point, 2, 0);

export const corners = ([x, y, z]: Vec): Vec[] =>
  Array.from({ length: 8 }, (_, n) => [n & 1 ? x : 0, n & 2 ? y : 0, n & 4 ? z : 0]);

/** A number without the noise of binary fractions. */
export const tidy = (value: number): number => Number(value.toPrecision(10));

export const pointText = (point: Vec): string =>
  point.map((value) => Number(value.toFixed(Math.abs(value) < 10 ? 2 : 1))).join(", ");

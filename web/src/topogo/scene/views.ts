import { MathUtils, Spherical, Vector3 } from "three";
import type { Picture, Vec } from "./types";
import { centreOf, corners } from "./vectors";

/** A preset: a number is the view from behind that Starting Point. */
export type View = "overview" | "top" | "front" | "side" | number;

/** Where the camera is, in terms that hold for a screen of any shape. */
export interface Pose {
  target: Vector3;
  /** Round the z axis: 0 looks along y. */
  azimuth: number;
  /** Down from the z axis. */
  polar: number;
  /** 1 when the box just fits. */
  zoom: number;
}

export const FIELD_OF_VIEW = 30;
const QUARTER = Math.PI / 2;
/** Pixels kept round the box for the axes' labels. */
const MARGIN = { x: 30, y: 20 };

/** The unit step from the target to the camera. */
export function direction({ azimuth, polar }: Pose): Vector3 {
  const { x, y, z } = new Vector3().setFromSpherical(new Spherical(1, polar, azimuth));
  return new Vector3(x, -z, y);
}

/** The azimuth from which one looks along the line between two points, as seen from above. */
const along = (from: Vec, to: Vec): number => Math.atan2(from[0] - to[0], to[1] - from[1]);

export function poseOf(view: View, { size, starts }: Picture): Pose {
  const centre = centreOf(size);
  const pose = { target: new Vector3(...centre), azimuth: 0, polar: QUARTER, zoom: 1 };
  if (view === "top") return { ...pose, polar: 1e-4 };
  if (view === "front") return pose;
  if (view === "side") return { ...pose, azimuth: QUARTER };
  const start = view === "overview" ? undefined : starts[view]?.pos;
  if (start) {
    return { target: new Vector3(...start), azimuth: along(start, centre), polar: 1.3, zoom: 1.3 };
  }
  const [first, second] = starts;
  const across = first && second ? along(first.pos, second.pos) + QUARTER : 0;
  return { ...pose, azimuth: across + 0.36, polar: 1.2 };
}

/** How far from the box's centre the camera must be to see all of it. */
export function fitDistance(pose: Pose, size: Vec, width: number, height: number): number {
  const back = direction(pose);
  const right = new Vector3(Math.cos(pose.azimuth), Math.sin(pose.azimuth), 0);
  const up = back.clone().cross(right);
  const slope = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2)) / height;
  const wide = slope * Math.max(width - 2 * MARGIN.x, width / 2);
  const tall = slope * Math.max(height - 2 * MARGIN.y, height / 2);
  const centre = new Vector3(...centreOf(size));
  const needs = corners(size).map((corner) => {
    const p = new Vector3(...corner).sub(centre);
    return p.dot(back) + Math.max(Math.abs(p.dot(right)) / wide, Math.abs(p.dot(up)) / tall);
  });
  return Math.max(...needs);
}

/** Part of the way from one pose to another, turning the shorter way round. */
export function blend(from: Pose, to: Pose, part: number): Pose {
  const turn = MathUtils.euclideanModulo(to.azimuth - from.azimuth + Math.PI, 2 * Math.PI);
  return {
    target: from.target.clone().lerp(to.target, part),
    azimuth: from.azimuth + (turn - Math.PI) * part,
    polar: MathUtils.lerp(from.polar, to.polar, part),
    zoom: MathUtils.lerp(from.zoom, to.zoom, part),
  };
}

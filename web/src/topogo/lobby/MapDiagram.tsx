import { sideColour, sideStyle } from "../scene/sides";
import type { Vec } from "../scene/types";
import type { Edge, Ruleset } from "../types";

const [TURN, TILT] = [0.45, 0.42];
/** A box's edges, as pairs of corners numbered by the bits x, y, z. */
const FRAME = ["01", "13", "32", "20", "45", "57", "76", "64", "04", "15", "26", "37"];

/** A flat picture of a map, and of any Pairs on it. */
export function MapDiagram({ ruleset, edges = [] }: { ruleset: Ruleset; edges?: Edge[] }) {
  const { space, sides, nodes } = ruleset;
  const [width, depth, height] = space.size;
  const scale = 72 / Math.max(...space.size);
  const project = ([x, y, z]: Vec): [number, number] => {
    const [u, v] = [x - width / 2, y - depth / 2];
    const away = v * Math.cos(TURN) - u * Math.sin(TURN);
    const up = (z - height / 2) * Math.cos(TILT) + away * Math.sin(TILT);
    return [(u * Math.cos(TURN) + v * Math.sin(TURN)) * scale, -up * scale];
  };
  const line = (a: Vec, b: Vec) => `M${project(a)}L${project(b)}`;
  const corner = (name = ""): Vec => {
    const bits = Number(name);
    return [bits & 1 ? width : 0, bits & 2 ? depth : 0, bits & 4 ? height : 0];
  };
  const richest = Math.max(...nodes.map(({ value }) => value)) || 1;
  return (
    <svg class="tg-diagram" viewBox="-54 -54 108 108" role="img" aria-label="The map">
      <path class="floor" d={`M${[..."0132"].map((name) => project(corner(name))).join("L")}z`} />
      <path d={FRAME.map(([a, b]) => line(corner(a), corner(b))).join("")} />
      <path class="stems" d={nodes.map(({ pos }) => line(pos, [pos[0], pos[1], 0])).join("")} />
      {nodes.map(({ name, pos, value }) => {
        const [cx, cy] = project(pos);
        return <circle key={name} cx={cx} cy={cy} r={0.6 + 1.6 * Math.sqrt(value / richest)} />;
      })}
      {edges.map(([side, home, travel], index) => (
        <path
          key={index}
          class="edge"
          d={line(home, travel)}
          style={{ stroke: sideColour(side) }}
        />
      ))}
      {sides.map(({ start }, side) => (
        <path
          key={side}
          d={sideStyle(side).path}
          transform={`translate(${project(start)}) scale(.38)`}
          style={{ fill: sideColour(side), stroke: "none" }}
        />
      ))}
    </svg>
  );
}

import { useState } from "preact/hooks";
import { IconButton } from "../../shell/ui/Icon";
import { capital } from "../../shell/words";
import { samePlace } from "../moment";
import type { Vec } from "../scene/types";
import type { State } from "../types";
import { figure, placeName, whose } from "../words";
import { type Draft, withPoint } from "./draft";

interface Props {
  state: State;
  draft: Draft;
  edit: (draft: Draft) => void;
}

/** The route's points. The active one can be moved on the board, chosen from a list, or typed. */
export function RouteEditor({ state, draft, edit }: Props) {
  const { points, active } = draft;
  const nameOf = (index: number) =>
    index === points.length - 1 ? "Goal" : `Waypoint ${index + 1}`;
  const pos = active === null ? undefined : points[active];
  return (
    <>
      <div class="tg-points">
        {points.map((point, index) => (
          <button
            key={index}
            type="button"
            aria-pressed={index === active}
            title={`Move this point from ${placeName(state, point)}`}
            onClick={() => edit({ ...draft, active: index === active ? null : index })}
          >
            {nameOf(index)}
          </button>
        ))}
        {pos && <small>Place it on the board, or:</small>}
      </div>
      {pos && active !== null && (
        <fieldset class="tg-point" aria-label={nameOf(active)}>
          <Landmarks state={state} pos={pos} choose={(to) => edit(withPoint(draft, active, to))} />
          {["x", "y", "z"].map((name, axis) => (
            <Coordinate
              key={`${active}${name}`}
              name={name}
              value={pos[axis] ?? 0}
              change={(value) => edit(withPoint(draft, active, moved(pos, axis, value)))}
            />
          ))}
          {points.length > 1 && (
            <IconButton
              icon="close"
              label="Remove this point"
              onClick={() => edit({ ...draft, points: points.toSpliced(active, 1), active: null })}
            />
          )}
        </fieldset>
      )}
    </>
  );
}

const moved = ([x, y, z]: Vec, axis: number, value: number): Vec => [
  axis === 0 ? value : x,
  axis === 1 ? value : y,
  axis === 2 ? value : z,
];

function Landmarks({ state, pos, choose }: { state: State; pos: Vec; choose: (pos: Vec) => void }) {
  const { sides, nodes } = state.ruleset;
  const stones = state.position.pairs.filter(({ home, travel }) => !samePlace(home, travel));
  const places = [
    ...sides.map(({ start }, side) => ({ name: `${whose(state, side)} Start`, at: start })),
    ...nodes.map(({ name, pos: at }) => ({ name: `Node ${name}`, at })),
    ...stones.map(({ side, pair, travel: at }) => ({
      name: `${whose(state, side)} stone ${pair}`,
      at,
    })),
  ];
  return (
    <select
      class="field"
      aria-label="Place"
      value={places.findIndex(({ at }) => samePlace(at, pos))}
      onChange={(event) => choose(places[Number(event.currentTarget.value)]?.at ?? pos)}
    >
      <option value={-1} disabled>
        Free point
      </option>
      {places.map(({ name }, index) => (
        <option key={name} value={index}>
          {capital(name)}
        </option>
      ))}
    </select>
  );
}

interface CoordinateProps {
  name: string;
  value: number;
  change: (value: number) => void;
}

/** What is typed stays as it is for as long as it means the value. */
function Coordinate({ name, value, change }: CoordinateProps) {
  const [typed, setTyped] = useState<{ text: string; value: number }>();
  const take = (text: string) => {
    const read = text.trim() ? Number(text.replace(",", ".")) : Number.NaN;
    setTyped({ text, value: Number.isFinite(read) ? read : value });
    if (Number.isFinite(read)) change(read);
  };
  return (
    <label>
      <i>{name}</i>
      <input
        class="field"
        inputMode="decimal"
        value={typed?.value === value ? typed.text : figure(value)}
        onInput={(event) => take(event.currentTarget.value)}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}

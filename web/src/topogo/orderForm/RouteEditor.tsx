import { useId } from "preact/hooks";
import { capital } from "../../shell/text";
import { Button, IconButton, Select, Toggle } from "../../shell/ui";
import { useGamePage, useOrdering } from "../context";
import { withAxis } from "../geometry/points";
import type { Vec } from "../geometry/types";
import { type Route, withPoint, withWaypoint } from "../orders/route";
import { pairOf, samePlace } from "../position";
import { nodeName, ownedName, placeName, whose } from "../text";
import { NumberInput } from "./NumberFields";

const AXES = ["x", "y", "z", "w"];

export const isEditing = ({ active, points }: Route) => active !== null || points.length > 1;

/** Opens the editor, and then adds waypoints. */
export function RouteButton() {
  const { state, orders } = useOrdering();
  const { route, reroute, selected, side } = orders;
  if (!route) return null;
  // A Pair that is under way starts from the route that it has.
  const pair = selected?.end === "travel" ? pairOf(state, side, selected.number) : undefined;
  const points = [route.points, pair?.route].find((each) => each?.length) ?? [route.origin];
  const bend = () => reroute(withWaypoint(state.ruleset.space, route));
  return isEditing(route) ? (
    <Button icon="plus" label="Waypoint" onClick={bend} />
  ) : (
    <Button label="Edit route" onClick={() => reroute({ points, active: points.length - 1 })} />
  );
}

/** The route's points. The active one can be moved on the board, chosen from a list, or typed. */
export function RouteEditor({ route }: { route: Route }) {
  const { state, orders } = useOrdering();
  const edit = orders.reroute;
  const { points, active } = route;
  const id = useId();
  const nameOf = (index: number) =>
    index === points.length - 1 ? "Goal" : `Waypoint ${index + 1}`;
  const pos = active === null ? undefined : points[active];
  return (
    <>
      <div class="tg-points">
        {points.map((point, index) => (
          <Toggle
            key={index}
            on={index === active}
            title={`Move this point from ${placeName(state, point)}`}
            onClick={() => edit({ points, active: index === active ? null : index })}
          >
            {nameOf(index)}
          </Toggle>
        ))}
        {pos && <small>Choose its place, or:</small>}
      </div>
      {pos && active !== null && (
        <fieldset class="tg-point" aria-label={nameOf(active)}>
          <PlaceSelect pos={pos} choose={(to) => edit(withPoint(route, active, to))} />
          {AXES.slice(0, pos.length).map((name, axis) => (
            <label key={`${active}${name}`} for={id + name}>
              <i>{name}</i>
              <NumberInput
                id={id + name}
                value={pos[axis] ?? 0}
                decimals={1}
                change={(value) => edit(withPoint(route, active, withAxis(pos, axis, value)))}
              />
            </label>
          ))}
          {points.length > 1 && (
            <IconButton
              icon="close"
              label="Remove this point"
              onClick={() => edit({ points: points.toSpliced(active, 1), active: null })}
            />
          )}
        </fieldset>
      )}
    </>
  );
}

export function PlaceSelect({ pos, choose }: { pos?: Vec; choose: (pos: Vec) => void }) {
  const { state } = useGamePage();
  const { ruleset, position } = state;
  const stones = position.pairs.filter(({ home, travel }) => !samePlace(home, travel));
  const places = [
    ...ruleset.sides.map(({ start }, side) => ({ name: `${whose(state, side)} Start`, at: start })),
    ...ruleset.nodes.map(({ name, pos: at }) => ({ name: nodeName(ruleset, name), at })),
    ...(position.pieces ?? []).map(({ side, number, pos: at }) => ({
      name: ownedName(state, [side, number]),
      at,
    })),
    ...stones.map(({ side, pair, travel: at }) => ({
      name: `${whose(state, side)} stone ${pair}`,
      at,
    })),
  ];
  return (
    <Select
      label="Place"
      prompt={pos ? "Free point" : "Choose a goal, here or on the board"}
      options={places.map(({ name }, index) => [index, capital(name)] as const)}
      value={places.findIndex(({ at }) => pos && samePlace(at, pos))}
      onChange={(index) => places[index] && choose(places[index].at)}
    />
  );
}

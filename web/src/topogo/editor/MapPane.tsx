import type { Nearness, Ruleset } from "../../api/types";
import { capital, count } from "../../shell/text";
import { Button, Checkbox, Select } from "../../shell/ui";
import { featuresOf } from "../features";
import { withAxis } from "../geometry/points";
import { SideMark } from "../sides/SideMark";
import { sideStyle } from "../sides/styles";
import { exactly, figure } from "../text";
import {
  added,
  changed,
  type Item,
  itemsOf,
  type List,
  removed,
  type Selection,
  symmetrised,
} from "./draft";
import { Complaint, Field } from "./Field";
import type { Draft } from "./useDraft";

const AXES = ["x", "y", "z", "w"];
const MOST_SIDES = 8;
const NOUNS: Record<List, string> = { nodes: "Node", sides: "Start", wells: "Well" };
const FIGURES: Record<List, [key: string, note: string][]> = {
  nodes: [
    ["name", ""],
    ["value", "What it yields in a unit of Time."],
  ],
  sides: [
    ["income", "What the side earns with no Node. Vary it as a handicap."],
    ["stock", "The Resource that the side begins with."],
  ],
  wells: [
    ["radius", "How far it reaches."],
    ["depth", "From 0 to 1. Travel at its centre takes 1 + this times as long."],
  ],
};

export const titleOf = (list: List, { name }: Item, index: number): string =>
  list === "sides" ? `${sideStyle(index).name} Start` : `${NOUNS[list]} ${name ?? index + 1}`;

interface Props {
  draft: Draft;
  ruleset: Ruleset;
  nearness?: Nearness[];
  selection?: Selection;
  select(selection?: Selection): void;
}

export function MapPane(props: Props) {
  const { draft, ruleset, nearness, selection, select } = props;
  const { symmetric, store } = draft;
  const lists: List[] = [
    "nodes",
    "sides",
    ...(featuresOf(ruleset).wells ? (["wells"] as const) : []),
  ];
  const options = lists.flatMap((list) =>
    itemsOf(ruleset, list).map((item, n) => [`${list} ${n}`, titleOf(list, item, n)] as const),
  );
  const choose = (value: string) => {
    const [list, index] = value.split(" ");
    select({ list: list as List, index: Number(index) });
  };
  const add = (list: List) => () => {
    store(added(ruleset, list, symmetric));
    select({ list, index: itemsOf(ruleset, list).length });
  };
  const setSymmetric = (on: boolean) => {
    store(on ? symmetrised(ruleset) : ruleset, undefined, on);
    select(undefined);
  };
  return (
    <>
      {nearness && <Shares ruleset={ruleset} nearness={nearness} />}
      <div class="actions">
        {lists.map((list) => (
          <Button
            key={list}
            icon="plus"
            label={NOUNS[list]}
            aria-label={`Add a ${NOUNS[list]}`}
            disabled={list === "sides" && ruleset.sides.length >= MOST_SIDES}
            onClick={add(list)}
          />
        ))}
      </div>
      <Select
        label="What to edit"
        prompt="Choose what to edit, here or on the board"
        options={options}
        value={selection ? `${selection.list} ${selection.index}` : ""}
        onChange={choose}
      />
      {selection && <ItemForm {...props} selection={selection} />}
      <Checkbox
        label="Symmetry"
        note={`Every side gets a copy of what is nearest to ${sideStyle(0).name}, and of each change.`}
        value={symmetric}
        onChange={setSymmetric}
      />
    </>
  );
}

/** What each side is nearest to. Nodes that are equally near are shared out. */
function Shares({
  ruleset: { sides, nodes },
  nearness,
}: {
  ruleset: Ruleset;
  nearness: Nearness[];
}) {
  return (
    <ul class="tg-shares" aria-label="Nearest Nodes">
      {sides.map((_, side) => {
        const shares = nearness.map(
          (each) => Number(each.sides.includes(side)) / each.sides.length,
        );
        const worth = shares.reduce((sum, share, n) => sum + share * (nodes[n]?.value ?? 0), 0);
        return (
          <li key={side} class="row">
            <SideMark side={side} />
            <span>
              {sideStyle(side).name} is nearest to {count(shares.filter(Boolean).length, "Node")},
              worth <b>{exactly(worth)}</b>.
            </span>
          </li>
        );
      })}
    </ul>
  );
}

function ItemForm({
  draft,
  ruleset,
  nearness,
  selection,
  select,
}: Props & { selection: Selection }) {
  const { list, index } = selection;
  const items = itemsOf(ruleset, list);
  const item = items[index];
  if (!item) return null;
  const change = (changes: Partial<Item>) =>
    draft.store(
      changed(ruleset, selection, changes, draft.symmetric),
      `${list} ${index} ${Object.keys(changes)}`,
    );
  const remove = () => {
    draft.store(removed(ruleset, selection, draft.symmetric));
    select(undefined);
  };
  const distances = list === "nodes" ? nearness?.[index]?.distances : undefined;
  return (
    <fieldset key={`${list} ${index}`} class="tg-item" aria-label={titleOf(list, item, index)}>
      <small>Drag it on the board, click a new place for it, or type one.</small>
      <div class="tg-axes">
        {item.pos.map((value = 0, axis) => (
          <Field
            key={axis}
            label={AXES[axis] ?? ""}
            value={value}
            onChange={(to) => change({ pos: withAxis(item.pos, axis, to) })}
          />
        ))}
      </div>
      <Complaint keys={[list, index, list === "sides" ? "start" : "pos"]} />
      {distances && (
        <small>
          Distance from{" "}
          {distances.map((each, side) => `${sideStyle(side).name} ${figure(each, 0)}`).join(", ")}
        </small>
      )}
      {FIGURES[list].map(([key, note]) => (
        <Field
          key={key}
          label={capital(key)}
          note={note}
          keys={[list, index, key]}
          value={item[key] as string | number}
          onChange={(to) => change({ [key]: to })}
        />
      ))}
      <div class="buttons">
        <Button
          icon="bin"
          label="Remove"
          tone="small"
          disabled={items.length <= { nodes: 1, sides: 2, wells: 0 }[list]}
          onClick={remove}
        />
        <Button label="Done" tone="small" onClick={() => select(undefined)} />
      </div>
    </fieldset>
  );
}

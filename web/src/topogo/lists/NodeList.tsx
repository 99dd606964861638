import { useState } from "preact/hooks";
import { listed } from "../../shell/text";
import { Icon, Toggle } from "../../shell/ui";
import { useGamePage } from "../context";
import { distance } from "../geometry";
import { NODE_STATUSES, nodeStatuses } from "../orders/nodeStatus";
import type { Orders } from "../orders/useOrders";
import { samePlace } from "../position";
import { SideMark } from "../sides/SideMark";
import { exactly, figure, nameOf } from "../text";
import { holdersAt } from "../timeline";
import type { State } from "../types";

const COLUMNS = ["Node", "Value", "Cost", "Arrives", "Route"] as const;

/** A longer name, such as a star's, takes room from the figures, and may wrap. */
const LONGEST_SHORT_NAME = 8;

const COLLATOR = new Intl.Collator("en", { numeric: true });

const hasLongNames = ({ ruleset }: State) =>
  ruleset.nodes.some(({ name }) => name.length > LONGEST_SHORT_NAME);

/** For a search that ignores letter case, accents and punctuation. */
const folded = (text: string) =>
  text
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();

function rowsOf(state: State, holders: number[][], orders?: Orders) {
  const { side = -1, quotes } = orders ?? {};
  const start = state.ruleset.sides[side]?.start;
  const routes = nodeStatuses(state, holders, orders);
  const isNamed = hasLongNames(state);
  const names = state.ruleset.nodes.map(({ name }) => name).sort(COLLATOR.compare);
  const alphabet = new Map(names.map((name, rank) => [name, rank]));
  return state.ruleset.nodes.map((node, index) => {
    const quote = quotes?.value?.[index] ?? undefined;
    const owners = holders[index] ?? [];
    const route = routes[index] ?? "";
    const last = Number.MAX_VALUE;
    const keys = [
      isNamed ? (alphabet.get(node.name) ?? 0) : index,
      -node.value,
      quote?.cost ?? last,
      quote?.arrives ?? last,
    ];
    const near = start ? distance(state.ruleset.space, start, node.pos) : index;
    return {
      ...node,
      index,
      quote,
      owners,
      route,
      near,
      keys: [...keys, NODE_STATUSES.indexOf(route)],
    };
  });
}

/** `shown` is the Time of the last event on show. */
export function NodeList({ shown }: { shown: number }) {
  const { state, orders, pick } = useGamePage();
  const [sort, setSort] = useState({ column: 4, sign: 1 });
  const [search, setSearch] = useState("");
  const { column, sign } = sort;
  const rows = rowsOf(state, holdersAt(state, shown), orders)
    .filter(({ name }) => folded(name).includes(folded(search)))
    .sort((a, b) => sign * ((a.keys[column] ?? 0) - (b.keys[column] ?? 0)) || a.near - b.near);
  const isLong = hasLongNames(state);
  const isQuoted = orders && !orders.unaided;
  const columns = isQuoted ? (isLong ? "tight" : "wide") : "few";
  const marked = orders?.marked ?? [];
  return (
    <div class="tg-nodes" data-columns={columns} aria-busy={isQuoted && !orders.quotes.fresh}>
      {isLong && (
        <input
          type="search"
          class="field tg-search"
          aria-label="Search by name"
          placeholder="Search by name"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      <div class="tg-heads">
        {COLUMNS.slice(0, isQuoted ? undefined : 2).map((name, index) => (
          <Toggle
            key={name}
            aria-label={`Sort by ${name}`}
            on={index === column}
            onClick={() => setSort({ column: index, sign: index === column ? -sign : 1 })}
          >
            {name}
            {index === column && (sign > 0 === (name !== "Value") ? "↑" : "↓")}
          </Toggle>
        ))}
      </div>
      <ul>
        {rows.map(({ name, value, pos, index, quote, owners, route }) => (
          <li key={name}>
            <Toggle
              on={marked.some((place) => samePlace(place, pos))}
              onClick={() => pick({ kind: "node", index })}
            >
              <span class="row">
                <b class="clipped" title={name}>
                  <span class="visually-hidden">Node </span>
                  {name}
                </b>
                {owners.map((side) => (
                  <SideMark key={side} side={side} />
                ))}
                {owners.length > 0 && (
                  <span class="visually-hidden">
                    held by {listed(owners.map((s) => nameOf(state, s)))}
                  </span>
                )}
              </span>
              <Cell name="value" text={exactly(value)} />
              <Cell name="cost" text={quote && figure(quote.cost)} />
              <Cell name="arrives" text={quote?.arrives ? exactly(quote.arrives) : undefined} />
              <span data-route={route}>
                {route === "safe" && <Icon name="check" />}
                {route === "collapses" && <Icon name="alert" />}
                {route}
              </span>
            </Toggle>
          </li>
        ))}
      </ul>
      {rows.length === 0 && <p class="tg-empty">No name has that in it.</p>}
    </div>
  );
}

function Cell({ name, text }: { name: string; text?: string }) {
  return (
    <span>
      {text && <span class="visually-hidden">{name} </span>}
      {text}
    </span>
  );
}

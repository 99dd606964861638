import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useKeys } from "../../shell/hooks";
import { Tabs } from "../../shell/ui";
import { useGamePage } from "../context";
import { featuresOf } from "../features";
import { useShown } from "../playback/playhead";
import { ReviewList } from "../review/ReviewList";
import { Log } from "./Log";
import { NodeList } from "./NodeList";
import { PairList, PieceList } from "./PieceList";
import { SideList } from "./SideList";
import { StoreList } from "./StoreList";
import "./lists.css";

/** The lists by the names of their tabs, each with its key. */
const LISTS = {
  Nodes: ["n", NodeList],
  Pairs: ["o", PairList],
  Forces: ["o", PieceList],
  Stores: ["t", StoreList],
  Sides: ["a", SideList],
  Log: ["l", Log],
  Review: ["v", ReviewList],
} as const;

export type Tab = keyof typeof LISTS;

export function Lists({ chosen, choose }: { chosen?: Tab; choose(tab: Tab): void }) {
  const { state, playback, orders } = useGamePage();
  const { stores } = featuresOf(state.ruleset);
  const middle: Tab[] = stores ? ["Forces", "Stores", "Sides"] : orders ? ["Pairs"] : [];
  const tabs: Tab[] = ["Nodes", ...middle, "Log", ...(state.outcome ? (["Review"] as const) : [])];
  const tab = chosen && tabs.includes(chosen) ? chosen : state.outcome ? "Log" : "Nodes";
  const shown = useShown(
    playback.head,
    (now) => state.events.findLast(({ time }) => time <= now)?.time ?? 0,
  );
  const body = useRef<HTMLDivElement>(null);
  const [entered, setEntered] = useState(0);
  useLayoutEffect(() => {
    if (entered) body.current?.querySelector<HTMLElement>("li button")?.focus();
  }, [entered]);
  const enter = (name: Tab) => () => {
    choose(name);
    setEntered(entered + 1);
  };
  useKeys(Object.fromEntries(tabs.map((name) => [LISTS[name][0], enter(name)])));
  const pairs = state.position.pairs.filter(({ side }) => side === orders?.side).length;
  const [, List] = LISTS[tab];
  return (
    <div class="tg-lists card">
      <Tabs
        names={tabs}
        chosen={tab}
        choose={choose}
        suffix={(name) => name === "Pairs" && pairs > 0 && <small>{pairs}</small>}
      />
      <div key={tab} ref={body} role="tabpanel" aria-label={tab} onKeyDown={moveFocus}>
        <List shown={shown} />
      </div>
    </div>
  );
}

/** The up and down arrows go from row to row. */
function moveFocus(event: KeyboardEvent) {
  const rows = [...(event.currentTarget as Element).querySelectorAll("li:has(button)")];
  const index = rows.findIndex((row) => row.contains(event.target as Element));
  const next = { ArrowDown: rows[index + 1], ArrowUp: rows[index - 1] };
  const button = next[event.key as keyof typeof next]?.querySelector("button");
  if (!button) return;
  event.preventDefault();
  button.focus();
}

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useKeys } from "../../shell/keys";
import { useShown } from "../game/playhead";
import type { Playback } from "../game/usePlayback";
import { holdersAt } from "../moment";
import type { Orders } from "../orders/useOrders";
import type { Target } from "../scene/types";
import type { State } from "../types";
import { Log } from "./Log";
import { NodeList } from "./NodeList";
import { PairList } from "./PairList";
import "./lists.css";

type Tab = "Nodes" | "Pairs" | "Log";

interface Props {
  state: State;
  playback: Playback;
  orders?: Orders;
  guided: boolean;
  pick: (target: Target) => void;
}

export function Lists({ state, playback, orders, guided, pick }: Props) {
  const [chosen, choose] = useState<Tab>();
  const tabs: Tab[] = orders ? ["Nodes", "Pairs", "Log"] : ["Nodes", "Log"];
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
  useKeys({ n: enter("Nodes"), o: enter("Pairs"), l: enter("Log") });
  const pairs = state.position.pairs.filter(({ side }) => side === orders?.side).length;
  return (
    <div class="tg-lists card">
      <div role="tablist">
        {tabs.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={name === tab}
            onClick={() => choose(name)}
          >
            {name} {name === "Pairs" && pairs > 0 && <small>{pairs}</small>}
          </button>
        ))}
      </div>
      <div key={tab} ref={body} role="tabpanel" aria-label={tab} onKeyDown={walk}>
        {tab === "Nodes" && (
          <NodeList
            state={state}
            holders={holdersAt(state, shown)}
            orders={orders}
            pick={(index) => pick({ kind: "node", index })}
          />
        )}
        {tab === "Pairs" && orders && <PairList state={state} orders={orders} locked={guided} />}
        {tab === "Log" && <Log state={state} shown={shown} seek={playback.seek} />}
      </div>
    </div>
  );
}

/** The up and down arrows go from row to row. */
function walk(event: KeyboardEvent) {
  const row = (event.target as Element).closest("li");
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling };
  const button = next[event.key as keyof typeof next]?.querySelector("button");
  if (!button) return;
  event.preventDefault();
  button.focus();
}

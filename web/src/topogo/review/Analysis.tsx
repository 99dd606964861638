/** A line of analysis is a stored game that branches from another, so its link can be shared. */

import { useState } from "preact/hooks";
import { get } from "../../api/client";
import type { Order, Origin } from "../../api/types";
import { botsOf, loadCatalog } from "../../shell/net/server";
import { useLoaded } from "../../shell/net/useLoaded";
import { gamePath, navigate } from "../../shell/router";
import { capital } from "../../shell/text";
import { Button, DialogButton, ErrorText, Select, TextField, useTask } from "../../shell/ui";
import { branchGame, holdOrder } from "../api";
import { useGamePage } from "../context";
import { useListedTime } from "../playback/playhead";
import { SideMark } from "../sides/SideMark";
import { exactly, figure, nameOf } from "../text";
import { accountsAt } from "../timeline";
import type { State } from "../types";

const STAND_IN = "expert";

/** The reader takes the sides `own`. Bots keep theirs, and a bot stands in for anyone else. */
export const usualPlayers = ({ players }: State, own: number[]): string[] =>
  players.map(({ kind, name }, side) =>
    own.includes(side) ? "me" : (kind === "bot" && name) || STAND_IN,
  );

/** Opens a new line, in which `side` has `orders` pending. */
export async function startLine(
  { id }: State,
  time: number,
  players: string[],
  side = 0,
  orders: Order[] = [],
): Promise<void> {
  const line = await branchGame(id, time, players);
  for (const order of orders) await holdOrder(line, side, time, order);
  navigate(gamePath(line));
}

export function AnalyseButton({ label = "Analyse", tone }: { label?: string; tone?: string }) {
  const { playback } = useGamePage();
  const pause = () => playback.seek(playback.head.time);
  return (
    <DialogButton icon="search" title="Try another line" onClick={pause} {...{ label, tone }}>
      <LineForm />
    </DialogButton>
  );
}

function LineForm() {
  const { state, playback } = useGamePage();
  const shown = Math.floor(playback.head.time);
  const [typed, setTyped] = useState(String(state.outcome && playback.live ? 0 : shown));
  const [players, setPlayers] = useState(usualPlayers(state, state.you.length ? state.you : [0]));
  const [error, setError] = useState<unknown>();
  const [busy, run] = useTask(setError);
  const catalog = useLoaded(loadCatalog).value;
  const bots = catalog ? botsOf(catalog, "topogo") : [STAND_IN];
  const options = [
    ["me", "I give its orders"],
    ...bots.map((bot) => [bot, `${capital(bot)} bot plays on`] as const),
  ] as const;
  const time = typed.trim() ? Number(typed.replace(",", ".")) : Number.NaN;
  const isTime = time >= 0 && (state.outcome ? time < state.time : time <= state.time);
  return (
    <>
      <p>The game goes on from an earlier Time as a new one, with a link of its own to share.</p>
      <TextField label="From Time" inputMode="decimal" value={typed} onChange={setTyped} />
      <ErrorText error={!isTime && `Give a Time from 0 up to ${exactly(state.time)}.`} />
      {players.map((player, side) => (
        <div key={side} class="row">
          <SideMark side={side} />
          <Select
            label={nameOf(state, side)}
            options={options}
            value={player}
            onChange={(to) => setPlayers(players.with(side, to))}
          />
        </div>
      ))}
      <ErrorText error={error} />
      <div class="buttons">
        <Button
          label="Start the line"
          tone="primary"
          disabled={busy || !isTime}
          onClick={() => run(() => startLine(state, time, players))}
        />
      </div>
    </>
  );
}

/** The game that a line branched from, if the server still has it. */
export function useOriginal({ origin }: State): State | undefined {
  const load = async () => origin && (await get("/games/{id}", { id: origin.game }));
  const { value } = useLoaded(load, origin?.game);
  return value?.game === "topogo" ? value : undefined;
}

/** Where a line comes from, and how its scores compare at the Time on show. */
export function LineCard({ origin }: { origin: Origin }) {
  const { state, original, playback } = useGamePage();
  const time = useListedTime(playback);
  const scores = (game: State) =>
    accountsAt(game, Math.min(time, game.time)).map(({ score }) => figure(score, 0));
  return (
    <section class="tg-card tg-line" aria-label="Analysis">
      <p class="grow">
        A line from Time {exactly(origin.time)} of{" "}
        <a href={gamePath(encodeURIComponent(origin.game))}>another game</a>.{" "}
        {original && (
          <small>
            The score is {scores(state).join(" to ")}. In that game it was{" "}
            {scores(original).join(" to ")}, which is dashed on the graph.
          </small>
        )}
      </p>
      <AnalyseButton label="Branch" tone="small" />
    </section>
  );
}

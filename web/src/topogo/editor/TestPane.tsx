import { useEffect, useState } from "preact/hooks";
import { post } from "../../api/client";
import type { Ruleset, Trial } from "../../api/types";
import { useLatest } from "../../shell/net/useLatest";
import { count } from "../../shell/text";
import { Button, Choice, ErrorText, namedOptions, SelectField, useTask } from "../../shell/ui";
import { start } from "../api";
import { SideMark } from "../sides/SideMark";
import { sideStyle } from "../sides/styles";
import { BOTS, figure } from "../text";

const LENGTHS = ["20", "50", "100"];
const STUDY_BOTS = ["careful", "raider", "expert"];
const Z = 1.96;

/** Wilson's 95% interval for a share of wins. */
export function interval(wins: number, games: number): [low: number, high: number] {
  const spread = Z * Math.sqrt((wins * (games - wins)) / games + Z ** 2 / 4);
  const [middle, whole] = [wins + Z ** 2 / 2, games + Z ** 2];
  return [(middle - spread) / whole, (middle + spread) / whole];
}

const percent = (share: number) => `${Math.max(Math.round(100 * share), 0)}%`;

/** A short balance study, and a game against a bot. Without a `ruleset`, the draft is refused. */
export function TestPane({ ruleset }: { ruleset?: Ruleset }) {
  const [opponent, setOpponent] = useState("raider");
  const [busy, run] = useTask();
  if (!ruleset) return <p>Mend the ruleset first.</p>;
  const play = () =>
    run(() =>
      start(
        ruleset,
        ruleset.sides.map((_, side) => (side ? opponent : "me")),
      ),
    );
  return (
    <>
      <Study key={JSON.stringify(ruleset)} ruleset={ruleset} />
      <div class="tg-item">
        <SelectField
          label="Play against"
          options={namedOptions(Object.keys(BOTS))}
          value={opponent}
          onChange={setOpponent}
        />
        <Button icon="play" label="Play it" tone="primary" disabled={busy} onClick={play} />
      </div>
    </>
  );
}

function Study({ ruleset }: { ruleset: Ruleset }) {
  const [bot, setBot] = useState("raider");
  const [length, setLength] = useState("20");
  const [games, setGames] = useState<Trial[]>([]);
  const [isOn, setOn] = useState(false);
  const seed = games.length;
  const isRunning = isOn && seed < Number(length);
  const next = useLatest(isRunning ? `${bot} ${seed}` : null, () =>
    post("/topogo/trial", { body: { ruleset, bot, seed } }),
  );
  useEffect(() => {
    if (next.fresh && next.value) setGames([...games, next.value]);
  }, [next.value, next.fresh]);
  const chooseBot = (to: string) => {
    setBot(to);
    setGames([]);
    setOn(false);
  };
  const conquests = games.filter(({ ending }) => ending === "conquest").length;
  return (
    <>
      <p>One bot plays every side. On a fair map, each side wins about as often.</p>
      <Choice label="Bot" options={namedOptions(STUDY_BOTS)} value={bot} onChange={chooseBot} />
      <Choice label="Games" options={namedOptions(LENGTHS)} value={length} onChange={setLength} />
      <div class="row">
        <Button
          label={isRunning ? "Stop" : "Run the study"}
          disabled={seed >= Number(length)}
          onClick={() => setOn(!isRunning)}
        />
        <progress class="grow" aria-label="Study" max={Number(length)} value={seed} />
      </div>
      <ErrorText error={next.error} />
      {seed > 0 && (
        <ul class="tg-shares" aria-label="Wins">
          {ruleset.sides.map((_, side) => {
            const sum = (of: (game: Trial) => number) =>
              games.reduce((all, game) => all + of(game), 0);
            const wins = sum(
              ({ winners }) => Number(winners.includes(side)) / (winners.length || 1),
            );
            return (
              <li key={side} class="row">
                <SideMark side={side} />
                <span>
                  {sideStyle(side).name} wins <b>{percent(wins / seed)}</b> (
                  {interval(wins, seed).map(percent).join(" to ")}), and scores{" "}
                  {figure(sum(({ scores }) => scores[side] ?? 0) / seed, 0)}.
                </span>
              </li>
            );
          })}
          <li>
            <small>
              From {count(seed, "game")}
              {conquests > 0 && `, of which ${conquests} ended in conquest`}. The brackets are 95%
              intervals.
            </small>
          </li>
        </ul>
      )}
    </>
  );
}

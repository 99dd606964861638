import { Icon } from "../../shell/ui/Icon";
import { useTask } from "../../shell/ui/useTask";
import { capital } from "../../shell/words";
import { ONE_SCREEN } from "../api";
import "./opponents.css";

const LEVELS: Record<string, string | undefined> = {
  random: "Plays any move",
  beginner: "Often misses a pair across the edge",
  casual: "Can miss a pair of big sets",
  club: "Rarely misses a pair",
  careful: "Never misses a pair, sets no traps",
  master: "The engine: it sets traps",
};

interface Props {
  title: string;
  bots: string[];
  start: (opponent: string) => Promise<void>;
}

/** One click on an opponent starts the game. */
export function Opponents({ title, bots, start }: Props) {
  const [busy, run] = useTask();
  return (
    <section class="opponents" aria-label={title} aria-busy={busy}>
      <h2 class="label">{title}</h2>
      <div>
        {bots.map((bot, rank) => (
          <button key={bot} type="button" class="card" onClick={() => run(() => start(bot))}>
            <b>{capital(bot)}</b>
            <span class="strength" aria-hidden="true">
              {bots.map((other, step) => (
                <i key={other} data-on={step <= rank} style={{ height: `${4 + 2 * step}px` }} />
              ))}
            </span>
            <small>{LEVELS[bot]}</small>
          </button>
        ))}
        <button type="button" class="card wide" onClick={() => run(() => start(ONE_SCREEN))}>
          <b>Two people at one screen</b>
          <Icon name="people" />
        </button>
      </div>
    </section>
  );
}

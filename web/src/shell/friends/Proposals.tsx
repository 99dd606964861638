import { useEffect, useRef, useState } from "preact/hooks";
import type { GameState } from "../../api/types";
import { tournamentPath } from "../club/paths";
import { rematch } from "../net/games";
import type { LiveGame } from "../net/useGame";
import { gamePath } from "../router";
import { Button, LinkButton, useTask } from "../ui";
import { isShared } from "./players";

export type Proposal = GameState["can_propose"][number];

import "./friends.css";

const DECLINED_MS = 8000;

const WORDS = {
  draw: { theirs: "offers a draw", yours: "You offer a draw", noun: "Draw" },
  takeback: { theirs: "asks for a take-back", yours: "You ask for a take-back", noun: "Take-back" },
  rematch: { theirs: "wants a rematch", yours: "You want a rematch", noun: "Rematch" },
};
const KINDS = Object.keys(WORDS) as Proposal[];

/** What stands proposed, with the viewer's answers, and word of a refusal. Empty if there is none. */
export function Proposals(props: { game: LiveGame; nameOf: (seat: number) => string }) {
  const { state, act } = props.game;
  const { proposals, you, revision } = state;
  const [busy, run] = useTask();
  const [declined, setDeclined] = useState<Proposal>();
  const own = KINDS.filter((what) => proposals[what]?.some((seat) => you.includes(seat)));

  const before = useRef(own);
  useEffect(() => {
    setDeclined(before.current.find((what) => what === state.declined));
    before.current = own;
    const timer = setTimeout(() => setDeclined(undefined), DECLINED_MS);
    return () => clearTimeout(timer);
  }, [revision]);

  const answer = (route: "accept" | "decline", what: Proposal) => () =>
    run(() => act(route, { what, revision }));

  return (
    <section class="proposals" aria-label="Offers" aria-live="polite" aria-busy={busy}>
      {KINDS.map((what) => {
        const [proposer] = proposals[what] ?? [];
        if (proposer === undefined || state.rematch) return null;
        const mine = own.includes(what);
        const asked = !mine && you.length > 0;
        return (
          <div key={what} class="card row" data-asked={asked}>
            <p class="grow">
              {mine ? (
                WORDS[what].yours
              ) : (
                <>
                  <bdi>{props.nameOf(proposer)}</bdi> {WORDS[what].theirs}
                </>
              )}
            </p>
            {mine && <Button tone="small" label="Withdraw" onClick={answer("decline", what)} />}
            {asked && (
              <>
                <Button tone="small primary" label="Accept" onClick={answer("accept", what)} />
                <Button tone="small" label="Decline" onClick={answer("decline", what)} />
              </>
            )}
          </div>
        );
      })}
      {declined && <div class="card row">{WORDS[declined].noun} declined</div>}
    </section>
  );
}

/** Asks the other people, if there are any. Once a rematch has begun, a link to it for everyone. */
export function RematchButton({ game: { state, act } }: { game: LiveGame }) {
  const [busy, run] = useTask();
  if (state.rematch) {
    const label = state.you.length > 0 ? "Go to rematch" : "Watch the rematch";
    return <LinkButton icon="again" label={label} tone="primary" href={gamePath(state.rematch)} />;
  }
  if (state.tournament && (state.outcome || state.you.length === 0)) {
    const href = tournamentPath(state.tournament);
    return <LinkButton icon="people" label="Tournament" tone="primary" href={href} />;
  }
  if (!state.outcome || state.you.length === 0) return null;
  const shared = isShared(state);
  return (
    <Button
      icon="again"
      label="Rematch"
      tone="primary"
      disabled={busy || (shared && !state.can_propose.includes("rematch"))}
      onClick={() => run(() => (shared ? act("propose", { what: "rematch" }) : rematch(state)))}
    />
  );
}

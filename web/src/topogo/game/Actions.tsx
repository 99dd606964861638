import type { ComponentChildren } from "preact";
import { Help } from "../../shell/game/Help";
import { ResignButton } from "../../shell/game/ResignButton";
import { ShareButton } from "../../shell/game/ShareButton";
import { DialogButton, useTask } from "../../shell/ui";
import { useGamePage } from "../context";
import { Rules } from "../lobby/Rules";
import { SideButtons } from "../players/OneScreen";
import { canAgree, hasRemotePlayers } from "../seats";
import { nameOf } from "../text";
import type { State } from "../types";

const KEYS = {
  "Play or pause": "Space P",
  "Run Time to the next event": ".",
  "Step through past events": "← →",
  "The start and the present": "Home End",
  "Slower and faster": "[ ]",
  "Go to the Nodes, your own pieces, the log": "N O L",
  "After the game: go to the review": "V",
  "From level 2: go to the stores, the sides": "T A",
  "Send the order, or confirm it": "S",
  "Start a raid": "R",
  "Ask for a hint": "H",
  "Undo the last pending order": "U",
  "Close the order": "Esc",
};

/** `waking` is the button that chooses what stops Time. */
export function Actions({ waking }: { waking: ComponentChildren }) {
  const { game, state, seats, playback } = useGamePage();
  const { me, people } = seats;
  const { playing } = state.position;
  const isIn = ({ outcome, position }: State) => !outcome && position.playing.includes(me ?? -1);
  const others = playing.length > 2 && "The others will play on, and you can watch.";
  return (
    <div class="actions">
      {me !== null && isIn(state) && (
        <ResignButton
          name={people.length > 1 ? nameOf(state, me) : undefined}
          consequence={others || "That ends the game."}
          resign={() => game.act("resign", { seat: me }, isIn)}
          onOpen={playback.stop}
        />
      )}
      {canAgree(state) && <WinnerButton />}
      {!state.outcome && people.length > 0 && !seats.guided && waking}
      <ShareButton state={state} />
      <Help keys={KEYS}>
        <Rules level={state.ruleset.level} />
      </Help>
    </div>
  );
}

/** People at one screen agree on a winner at once. To people elsewhere, one is proposed. */
function WinnerButton() {
  const { game, state, seats, playback, orders } = useGamePage();
  const [, run] = useTask();
  const { playing } = state.position;
  const propose = hasRemotePlayers(state) ? orders?.proposeWinner : undefined;
  const allHere = seats.me === null && playing.every((side) => seats.people.includes(side));
  if (!allHere && !propose) return null;

  const agree = async (winner: number) => {
    const { time, step } = state;
    const agreeing = { time, orders: [{ order: "agree", winner }], ready: false };
    const passing = { time, orders: [], until: time + step };
    for (const body of [agreeing, passing]) {
      for (const seat of playing) await game.act("orders", { seat, ...body });
    }
  };
  const choose = (close: () => void) => (winner: number) => {
    close();
    if (propose) propose(winner);
    else run(() => agree(winner));
  };
  const label = propose ? "Winner" : "Agree on a winner";
  return (
    <DialogButton
      icon={propose ? "check" : "flag"}
      label={label}
      title="Who wins?"
      onClick={playback.stop}
    >
      {(close) => (
        <>
          <p>
            {propose
              ? "The others see your proposal once Time runs. If they all agree, the game ends."
              : "If you all agree, choose the winner. That ends the game, whatever the scores."}
          </p>
          <fieldset disabled={!playback.still}>
            <SideButtons sides={playing} choose={choose(close)} />
          </fieldset>
        </>
      )}
    </DialogButton>
  );
}

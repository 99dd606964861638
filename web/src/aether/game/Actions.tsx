import { useState } from "preact/hooks";
import { rematch } from "../../shell/net/games";
import type { Followed } from "../../shell/net/useGame";
import { Dialog } from "../../shell/ui/Dialog";
import { Button } from "../../shell/ui/Icon";
import { useTask } from "../../shell/ui/useTask";
import type { State } from "../types";
import { nameOf } from "./narration";
import { ShareDialog } from "./ShareDialog";

interface Props {
  game: Followed<State>;
  ply: number;
  /** A move is on its way to the server. */
  waiting: boolean;
}

export function Actions({ game: { state, act }, ply, waiting }: Props) {
  const [dialog, open] = useState<"resign" | "share">();
  const [busy, run] = useTask();
  const close = () => open(undefined);
  const { you, outcome, to_act } = state;
  const seat = you.find((own) => to_act.includes(own)) ?? you[0];

  const resign = () => {
    close();
    run(() => act("resign", { seat }));
  };

  return (
    <div class="actions">
      {seat !== undefined && (
        <>
          <Button
            icon="undo"
            label="Take back"
            disabled={!state.can_take_back || waiting}
            onClick={() => run(() => act("takeback"))}
          />
          {outcome ? (
            <Button
              icon="again"
              label="Rematch"
              tone="primary"
              onClick={() => run(() => rematch(state))}
            />
          ) : (
            <Button icon="flag" label="Resign" disabled={busy} onClick={() => open("resign")} />
          )}
        </>
      )}
      <Button icon="share" label="Share" onClick={() => open("share")} />
      {dialog === "share" && <ShareDialog state={state} ply={ply} close={close} />}
      {dialog === "resign" && seat !== undefined && !outcome && (
        <Dialog
          title={you.length > 1 ? `Resign as ${nameOf(state, seat)}?` : "Resign?"}
          close={close}
        >
          <p>{nameOf(state, 1 - seat)} will win the game.</p>
          <div class="buttons">
            <Button label="Keep playing" onClick={close} />
            <Button label="Resign" tone="danger" onClick={resign} />
          </div>
        </Dialog>
      )}
    </div>
  );
}

import { useState } from "preact/hooks";
import type { ListedGame } from "../../api/types";
import { hasGuest, isShared } from "../friends/players";
import { deleteGame } from "../net/games";
import { setListed, tokenFor } from "../net/seats";
import { useServer } from "../net/server";
import type { GameModule } from "../registry";
import { Button, Dialog, ErrorText, useTask } from "../ui";
import { GameFacts } from "./GameList";

interface Props {
  games: GameModule[];
  game: ListedGame;
  close: () => void;
  removed: () => void;
}

/** A game that is the viewer's alone is deleted. Any other only leaves this browser's list. */
export function RemoveDialog({ games, game, close, removed }: Props) {
  const server = useServer();

  const [error, setError] = useState<unknown>();
  const [busy, run] = useTask(setError);
  if (!server) return null;
  const { id } = game;
  const isOwn = tokenFor(id) || game.you ? !hasGuest(game) : server.local && !isShared(game);
  const remove = () => run(() => deleteGame(id).then(removed));
  const unlist = () => {
    setListed(id, false);
    removed();
  };
  return (
    <Dialog title={isOwn ? "Delete this game?" : "Remove this game from your list?"} close={close}>
      <div class="game-list card">
        <div class="game-entry row">
          <GameFacts games={games} game={game} />
        </div>
      </div>
      {isOwn ? (
        <p>
          This cannot be undone. To keep a copy,{" "}
          <a href={`/api/games/${id}/record`} download>
            download its record
          </a>{" "}
          first.
        </p>
      ) : (
        <p>Its players keep it, and nobody resigns. Opening its link brings it back.</p>
      )}
      <ErrorText error={error} />
      <div class="buttons">
        <Button label="Keep it" onClick={close} />
        <Button
          label={isOwn ? "Delete" : "Remove"}
          tone="danger"
          disabled={busy}
          onClick={isOwn ? remove : unlist}
        />
      </div>
    </Dialog>
  );
}

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { hasStatus } from "../../api/client";
import { Join } from "../friends/Join";
import { type Invite, redeemLink, secretFragment } from "../friends/links";
import { isHost, isShared, seatsOf } from "../friends/players";
import { SeatButton, TakeSeat } from "../friends/TakeSeat";
import { useRematch } from "../friends/useRematch";
import { Waiting } from "../friends/Waiting";
import { TimeNotice } from "../game/TimeNotice";
import { useWindowEvent } from "../hooks";
import { keepInvites } from "../net/invites";
import { heldSeats, remember, setListed } from "../net/seats";
import { useGame } from "../net/useGame";
import { useLoaded } from "../net/useLoaded";
import type { GameModule } from "../registry";
import { gamePath, replaceAddress } from "../router";
import { save } from "../storage";
import { count, dotted, messageOf } from "../text";
import { ErrorPage } from "../ui";
import { Lazy } from "./Lazy";

interface Props {
  games: GameModule[];
  id: string;
}

/** Deals with an invite or a token in the address, takes it out, and shows the game. */
export function GamePage({ games, id }: Props) {
  const [fragment, setFragment] = useState(secretFragment);
  useWindowEvent("hashchange", () => secretFragment() && setFragment(secretFragment()));
  const enter = () => {
    replaceAddress(gamePath(id));
    setFragment("");
  };
  return <LinkHandler key={fragment} games={games} id={id} fragment={fragment} enter={enter} />;
}

function LinkHandler({ fragment, ...props }: Props & { fragment: string; enter: () => void }) {
  const { value, error, reload } = useLoaded(async () => ({
    invite: await redeemLink(props.id, fragment),
  }));
  const [reopenings, setReopenings] = useState(0);
  const isSpent = fragment !== "" && value !== undefined && !value.invite;
  useEffect(() => {
    if (isSpent) props.enter();
  }, [isSpent]);
  if (hasStatus(error, 404)) return <NoSuchGame />;
  if (!value && error)
    return <ErrorPage title="The game did not load" error={error} retry={reload} />;
  if (!value || isSpent) return null;
  const seated = () => setReopenings(reopenings + 1);
  return <Game key={reopenings} {...props} invite={value.invite} seated={seated} />;
}

const NoSuchGame = () => (
  <ErrorPage title="There is no such game" error="It may have been cancelled or deleted." />
);

interface GameProps extends Props {
  invite?: Invite;
  enter: () => void;
  /** The browser has a new token, so the game is to be opened again. */
  seated: () => void;
}

function Game({ games, id, invite, enter, seated }: GameProps) {
  const { game, failure, unsent } = useGame(id);
  const [atBoard, setAtBoard] = useState(false);
  const state = game?.state;
  useRematch(state);
  const open = state && isHost(state) && !state.outcome ? seatsOf(state, "open").length : 0;
  const isFull = state !== undefined && seatsOf(state, "open").length === 0;
  useEffect(() => {
    if (isFull) keepInvites(id, []);
  }, [isFull]);
  useLayoutEffect(() => {
    if (!state) return;
    remember(id);
    setListed(id, true);
    if (isShared(state)) heldSeats.set(id, state.you);
    save("lobby", state.game);
    dispatchEvent(new StorageEvent("storage"));
  }, [state?.you.join()]);

  if (failure?.kind === "gone") return <NoSuchGame />;
  const module = games.find(({ name }) => name === state?.game);
  if (game && !module) return <ErrorPage title="This version cannot show that game" />;

  const alert = dotted(
    unsent && `Your ${unsent === "moves" ? "move is" : "orders are"} not sent yet`,
    failure && !hasStatus(failure.error, 0) && messageOf(failure.error),
    failure && "Reconnecting…",
  );
  const isVisitor =
    state &&
    state.you.length < state.host.length &&
    !isShared(state) &&
    !state.players.some(({ member }) => member);

  const page = () => {
    if (!game || !module) return null;
    const props = { module, state: game.state };
    if (invite) return <Join {...props} invite={invite} enter={enter} />;
    if (open > 0 && !atBoard) return <Waiting {...props} leave={() => setAtBoard(true)} />;
    return <Lazy load={module.gamePage} props={{ game }} />;
  };
  return (
    <>
      {alert && (
        <p class="banner" role="alert">
          {alert}
        </p>
      )}
      {game && !alert && <TimeNotice game={game} />}
      {page()}
      {isVisitor && <TakeSeat id={id} taken={seated} />}
      {open > 0 && atBoard && (
        <SeatButton
          icon="people"
          label={count(open, "open seat")}
          onClick={() => setAtBoard(false)}
        />
      )}
    </>
  );
}

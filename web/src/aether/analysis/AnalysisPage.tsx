import { useEffect } from "preact/hooks";
import { request } from "../../shell/net/api";
import { tokenFor, withToken } from "../../shell/net/seats";
import { useLoaded } from "../../shell/net/useLoaded";
import { rename, useTitle } from "../../shell/router";
import { Problem } from "../../shell/ui/Problem";
import { viewOf } from "../api";
import { isContest } from "../game/StudyLinks";
import type { State } from "../types";
import { Analysis } from "./Analysis";

interface Props {
  query: URLSearchParams;
}

/** The address names a `game`, and perhaps a `ply` of it; or else a position. */
export function AnalysisPage({ query }: Props) {
  return query.has("game") ? <OfGame query={query} /> : <OfPosition query={query} />;
}

export function ReviewPage({ query }: Props) {
  return <OfGame query={query} reviewing />;
}

function OfPosition({ query }: Props) {
  useTitle("Analysis");
  const { value: view, error } = useLoaded(() => viewOf(Object.fromEntries(query)));
  if (error) return <Problem title="This position cannot be shown" error={error} />;
  return view ? <Analysis name={`${view.position} ${view.draw_after}`} view={view} /> : null;
}

async function gameOf(id: string): Promise<State> {
  if (!/^[\w-]+$/.test(id)) throw new Error("The address names no game.");
  const fetchGame = (token?: string) => request<State>(`/games/${id}`, { token });
  const game = await (tokenFor(id) ? withToken(id, fetchGame) : fetchGame());
  if (game.game !== "aether") throw new Error("This is not a game of Aether.");
  if (isContest(game)) throw new Error("You can analyse it once you have finished playing it.");
  return game;
}

function OfGame({ query, reviewing }: Props & { reviewing?: boolean }) {
  useTitle(reviewing ? "Review" : "Analysis");
  const id = query.get("game") ?? "";
  const { value: game, error } = useLoaded(() => gameOf(id));
  // The ply only says where to open: a reload must not go back to it.
  useEffect(() => game && rename(`${location.pathname}?game=${id}`), [game]);
  if (error) return <Problem title="This game cannot be shown" error={error} />;
  if (!game) return null;
  const digits = query.get("ply")?.match(/^\d+$/)?.[0];
  const ply = digits === undefined ? undefined : Number(digits);
  return <Analysis name={id} view={game} game={game} ply={ply} reviewing={reviewing} />;
}

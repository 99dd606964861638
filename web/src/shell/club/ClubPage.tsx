import { get, post } from "../../api/client";
import type { Challenge, ListedTournament, Member } from "../../api/types";
import { Section } from "../lobby/LobbyLayout";
import { useClub } from "../net/club";
import { GameList } from "../pages/GameList";
import type { GameModule, PageProps } from "../registry";
import { gamePath, navigate, useTitle } from "../router";
import { dotted } from "../text";
import { Button, DialogButton, ErrorPage, LinkButton, useTask } from "../ui";
import { ChallengeForm, TournamentForm } from "./forms";
import { Ladder } from "./Ladder";
import { MemberName, Rows, ratingText, termsText, useLive } from "./parts";
import { ACCOUNT_PATH, tournamentPath } from "./paths";
import { stageText, systemText } from "./tournamentText";

export function ClubPage({ games }: PageProps) {
  useTitle("Club");
  const club = useClub();
  const { value, error, reload } = useLive(() => Promise.all([get("/lobby"), get("/tournaments")]));
  if (!value && error)
    return <ErrorPage title="The club did not load" error={error} retry={reload} />;
  if (!value || !club) return null;
  if (club.sign_up === "closed") {
    const how = "Its owner can start one with the command “topogames club organiser NAME”.";
    return <ErrorPage title="This server has no club" error={how} />;
  }
  const [[lobby, { tournaments }], { me }] = [value, club];
  return (
    <div class="club">
      <div class="row heading">
        <h1 class="grow">Club</h1>
        <LinkButton
          icon="person"
          label={me ? "Your account" : "Sign in"}
          tone={me ? "" : "primary"}
          href={ACCOUNT_PATH}
        />
      </div>
      <div class="stack">
        <Section title="Challenges">
          <Rows empty={me ? "Nobody is waiting. Offer a game." : "Sign in to offer a game."}>
            {lobby.challenges.map((each) => (
              <ChallengeRow key={each.id} games={games} challenge={each} me={me} changed={reload} />
            ))}
          </Rows>
          {me && (
            <DialogButton icon="plus" label="Offer a game" title="Offer a game" tone="primary">
              {(close) => <ChallengeForm games={games} done={() => [close(), reload()]} />}
            </DialogButton>
          )}
        </Section>
        <Section title="Tournaments">
          <Rows empty="There is no tournament yet.">
            {tournaments.map((each) => (
              <TournamentRow key={each.id} games={games} event={each} />
            ))}
          </Rows>
          {me?.organiser && (
            <DialogButton icon="plus" label="New tournament" title="New tournament">
              <TournamentForm games={games} />
            </DialogButton>
          )}
        </Section>
        {lobby.games.length > 0 && (
          <Section title="Games to watch">
            <GameList games={games} rows={lobby.games} />
          </Section>
        )}
      </div>
      <Ladder games={games} />
    </div>
  );
}

interface RowProps {
  games: GameModule[];
  challenge: Challenge;
  me: Member | null;
  changed: () => void;
}

function ChallengeRow({ games, challenge, me, changed }: RowProps) {
  const { id, challenger, game } = challenge;
  const [busy, run] = useTask();
  const accept = async () => navigate(gamePath((await post("/challenges/{id}/accept", { id })).id));
  const cancel = () => post("/challenges/{id}/cancel", { id }).finally(changed);
  return (
    <li class="row">
      <div class="grow">
        <MemberName member={challenger} /> <small>{ratingText(challenger, game)}</small>
        <small class="line">{termsText(games, challenge)}</small>
      </div>
      {!me ? (
        <LinkButton label="Sign in" tone="small" href={ACCOUNT_PATH} />
      ) : me.id === challenger.id ? (
        <Button label="Cancel" tone="small" disabled={busy} onClick={() => run(cancel)} />
      ) : (
        <Button label="Accept" tone="small primary" disabled={busy} onClick={() => run(accept)} />
      )}
    </li>
  );
}

function TournamentRow({ games, event }: { games: GameModule[]; event: ListedTournament }) {
  return (
    <li class="row">
      <div class="grow">
        <a href={tournamentPath(event.id)}>
          <bdi>{event.title}</bdi>
        </a>
        <small class="line">{dotted(systemText(event), termsText(games, event))}</small>
      </div>
      <small>{stageText(event)}</small>
    </li>
  );
}

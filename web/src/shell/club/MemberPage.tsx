import { useState } from "preact/hooks";
import { get, post } from "../../api/client";
import { BotTag } from "../friends/Presence";
import { Section } from "../lobby/LobbyLayout";
import { useClub } from "../net/club";
import { useLoaded } from "../net/useLoaded";
import { GameList } from "../pages/GameList";
import type { PageProps } from "../registry";
import { useTitle } from "../router";
import { dotted } from "../text";
import { CopyField, DialogButton, ErrorPage } from "../ui";
import { Form, ratingText } from "./parts";

export function MemberPage({ games, query }: PageProps) {
  const id = query.get("id") || "none";
  const me = useClub()?.me;
  const { value: member, error } = useLoaded(() => get("/members/{id}", { id }));
  useTitle(member?.name ?? "Member");
  if (error) return <ErrorPage title="This member's page did not load" error={error} />;
  if (!member) return null;
  const since = new Date(member.since).toLocaleDateString(undefined, { dateStyle: "long" });
  return (
    <div class="club narrow">
      <div class="row heading">
        <hgroup class="grow">
          <h1>
            <bdi>{member.name}</bdi> {member.bot && <BotTag />}
          </h1>
          <p>{dotted(member.organiser && "Organiser", `Member since ${since}`)}</p>
        </hgroup>
        {me?.organiser && me.id !== id && (
          <DialogButton label="Reset password" title="Reset this member's password?">
            <Reset id={id} />
          </DialogButton>
        )}
      </div>
      <div class="pair">
        {games.map(({ name, title }) => {
          const rated = member.ratings[name];
          return (
            <div key={name} class="card padded">
              <h2 class="label">{title}</h2>
              <b class="figure">{ratingText(member, name) || "Unrated"}</b>
              <small class="line">
                {rated && `${rated.wins} won, ${rated.draws} drawn, ${rated.losses} lost`}
              </small>
            </div>
          );
        })}
      </div>
      <Section title="Latest games in the club">
        {member.games.length > 0 ? (
          <GameList games={games} rows={member.games} />
        ) : (
          <p class="card empty">None yet.</p>
        )}
      </Section>
    </div>
  );
}

function Reset({ id }: { id: string }) {
  const [password, show] = useState<string>();
  if (password) return <CopyField label="The new password, to pass on" text={password} />;
  const reset = async () => show((await post("/members/{id}/reset", { id })).password);
  return (
    <Form action="Reset" tone="danger" submit={reset}>
      <p>They are signed out everywhere, and you are shown a new password to give them.</p>
    </Form>
  );
}

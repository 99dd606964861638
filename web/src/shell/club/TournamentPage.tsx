import { get, post } from "../../api/client";
import type { Member, Tournament } from "../../api/types";
import { Section } from "../lobby/LobbyLayout";
import { useClub } from "../net/club";
import type { PageProps } from "../registry";
import { useTitle } from "../router";
import { dotted, isolated, listed } from "../text";
import { Button, DialogButton, ErrorPage, ErrorText, LinkButton, useTask } from "../ui";
import { Form, MemberName, termsText, useLive } from "./parts";
import { ACCOUNT_PATH, tournamentPath } from "./paths";
import { type Act, Rounds } from "./Rounds";
import { stageText, systemText } from "./tournamentText";

export function TournamentPage({ games, query }: PageProps) {
  const id = query.get("id") || "none";
  const me = useClub()?.me ?? undefined;
  const { value: event, error, reload } = useLive(() => get("/tournaments/{id}", { id }));
  const [busy, run] = useTask();
  useTitle(event?.title ?? "Tournament");
  if (!event) return error ? <ErrorPage title="The tournament did not load" error={error} /> : null;
  const act: Act = (route, body) =>
    post(`/tournaments/{id}/${route}`, { id, body: body ?? {} }).then(reload);
  const button = (label: string, route: "enter" | "withdraw" | "start", tone = "") => (
    <Button label={label} tone={tone} disabled={busy} onClick={() => run(() => act(route))} />
  );
  const isOver = event.status === "finished";
  const own = event.table.find(({ member }) => member.id === me?.id);
  const signIn = `${ACCOUNT_PATH}?${new URLSearchParams({ next: tournamentPath(id) })}`;
  return (
    <div class="club halves">
      <div class="row heading">
        <hgroup class="grow">
          <h1>
            <bdi>{event.title}</bdi>
          </h1>
          <p>{dotted(systemText(event), termsText(games, event))}</p>
        </hgroup>
        {!isOver && (
          <div class="tools">
            {!me && <LinkButton label="Sign in to enter" tone="primary" href={signIn} />}
            {me &&
              (own && !own.withdrawn
                ? button("Withdraw", "withdraw")
                : button(own ? "Come back" : "Enter", "enter", "primary"))}
            {me?.organiser && event.status === "open" && button("Start", "start", "primary")}
            {me?.organiser && (
              <DialogButton label="End early" title="End the tournament?">
                {(close) => (
                  <Form action="End it" tone="danger" submit={() => act("finish").then(close)}>
                    <p>A round in progress is played out, and no other follows.</p>
                  </Form>
                )}
              </DialogButton>
            )}
          </div>
        )}
      </div>
      <div class="heading" role="status">
        <b>{statusText(event)}</b>{" "}
        {!isOver &&
          own?.withdrawn === false &&
          "Keep this page open, and it takes you to your game."}
        <ErrorText error={error} />
      </div>
      <div class="stack">
        <Section title="Table">
          <Table event={event} me={me} />
          <div class="tools">
            <LinkButton
              label="Table as CSV"
              tone="small"
              href={`/api/tournaments/${id}/table`}
              download
            />
            {event.pairings.some(({ how }) => how === "played" || how === "corrected") && (
              <LinkButton
                label="All games"
                tone="small"
                href={`/api/tournaments/${id}/games`}
                download
              />
            )}
          </div>
        </Section>
        {event.log.length > 0 && (
          <Section title="Log">
            <ol class="log">
              {event.log.map(({ at, text }, index) => (
                <li key={index}>
                  <small>
                    {new Date(at).toLocaleTimeString(undefined, { timeStyle: "short" })}
                  </small>{" "}
                  <bdi>{text}</bdi>
                </li>
              ))}
            </ol>
          </Section>
        )}
      </div>
      <Rounds event={event} act={me?.organiser ? act : undefined} />
    </div>
  );
}

function statusText(event: Tournament): string {
  const { next_round_in: wait, round, table } = event;
  const leaders = table
    .filter(({ place }) => place === 1)
    .map(({ member }) => isolated(member.name));
  if (event.status === "finished" && round > 0) return `Finished. First place: ${listed(leaders)}.`;
  if (wait === null) return `${stageText(event)}.`;
  if (table.filter(({ withdrawn }) => !withdrawn).length < 2) return "Waiting for two players.";
  return `Round ${round + 1} starts ${wait > 0 ? `in ${Math.ceil(wait)} s` : "now"}.`;
}

function Table({ event, me }: { event: Tournament; me?: Member }) {
  if (event.table.length === 0) return <p class="card empty">Nobody has entered yet.</p>;
  const ties = [
    ["buchholz", "Bh", "Buchholz: the sum of the opponents' points"],
    [
      "sonneborn_berger",
      "SB",
      "Sonneborn-Berger: the points of beaten opponents, and half for draws",
    ],
  ] as const;
  const ordered = event.system === "swiss" ? ties : ties.toReversed();
  return (
    <div class="card">
      <table>
        <thead>
          <tr>
            <th>Place</th>
            <th>Player</th>
            <th>Points</th>
            {ordered.map(([key, short, title]) => (
              <th key={key}>
                <abbr title={title}>{short}</abbr>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {event.table.map((line) => (
            <tr key={line.member.id} aria-current={line.member.id === me?.id}>
              <td>{event.round > 0 && line.place}</td>
              <td>
                <MemberName member={line.member} /> {line.withdrawn && <small>withdrawn</small>}
              </td>
              <td>
                <b>{line.points}</b>
              </td>
              {ordered.map(([key]) => (
                <td key={key}>{line[key]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

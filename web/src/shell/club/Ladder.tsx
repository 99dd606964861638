import { useState } from "preact/hooks";
import { get } from "../../api/client";
import { Section } from "../lobby/LobbyLayout";
import { useLoaded } from "../net/useLoaded";
import type { GameModule } from "../registry";
import { ErrorText, IconButton, Tabs } from "../ui";
import { MemberName, ratingText } from "./parts";

const PAGE = 25;

export function Ladder({ games }: { games: GameModule[] }) {
  const [[title, offset], show] = useState<[string, number]>([games[0]?.title ?? "", 0]);
  const game = games.find((each) => each.title === title)?.name ?? "";
  const load = () => get("/members", { query: { game, offset, limit: PAGE } });
  const { value, error } = useLoaded(load, `${game} ${offset}`);
  const { members = [], total = 0 } = value ?? {};
  const turn = (pages: number) => () => show([title, offset + pages * PAGE]);
  return (
    <Section title="Ladder">
      <div class="card">
        <Tabs
          names={games.map((each) => each.title)}
          chosen={title}
          choose={(to) => show([to, 0])}
        />
        <ErrorText error={error} />
        <table>
          <thead>
            <tr>
              <th>Place</th>
              <th>Member</th>
              <th>Games</th>
              <th>Rating</th>
            </tr>
          </thead>
          <tbody>
            {members.map((member, index) => {
              const rated = member.ratings[game];
              return (
                <tr key={member.id}>
                  <td>{rated && offset + index + 1}</td>
                  <td>
                    <MemberName member={member} />
                  </td>
                  <td>{rated ? rated.wins + rated.draws + rated.losses : 0}</td>
                  <td>{ratingText(member, game) || "–"}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <div class="row">
        <small class="grow">A rating with “?” rests on few games.</small>
        {total > PAGE && (
          <>
            <IconButton icon="left" label="Higher" disabled={offset === 0} onClick={turn(-1)} />
            <IconButton
              icon="right"
              label="Lower"
              disabled={offset + PAGE >= total}
              onClick={turn(1)}
            />
          </>
        )}
      </div>
    </Section>
  );
}

import { useState } from "preact/hooks";
import type { Pairing, Tournament } from "../../api/types";
import { Section } from "../lobby/LobbyLayout";
import { gamePath } from "../router";
import { isolated } from "../text";
import { Choice, Dialog, IconButton, optionsOf, SelectField } from "../ui";
import { range } from "../utils";
import { Form } from "./parts";
import { resultText } from "./tournamentText";

type Route = "enter" | "withdraw" | "start" | "finish" | "result" | "time";
export type Act = (route: Route, body?: object) => Promise<void>;

const RESULTS = (["1-0", "1/2-1/2", "0-1", "0-0"] as const).map((r) => [r, resultText(r)] as const);
const MORE_TIME = optionsOf({ 15: "15 s", 60: "1 min", 120: "2 min", 300: "5 min" });

/** The pairings, latest round first. With `act`, an organiser can change each. */
export function Rounds({ event, act }: { event: Tournament; act?: Act }) {
  const [editing, edit] = useState<Pairing>();
  const nameOf = (id: string | null) =>
    event.table.find(({ member }) => member.id === id)?.member.name ?? "";
  const row = (pairing: Pairing) => {
    const { board, leg, first, second, game_id, result, how } = pairing;
    const score = result ? resultText(result) : game_id ? "Watch" : "next";
    const label = `${result ? "Correct" : "Add time to"} ${nameOf(first)}'s game`;
    return (
      <li key={`${board} ${leg}`} class="pairing">
        <bdi>{nameOf(first)}</bdi>
        <span>
          {game_id ? <a href={gamePath(game_id)}>{score}</a> : score}
          {how !== "played" && how !== "bye" && <small class="line">{how}</small>}
        </span>
        {second ? <bdi>{nameOf(second)}</bdi> : <small>bye</small>}
        {act && (
          <IconButton
            icon="edit"
            label={label}
            disabled={!result && !game_id}
            onClick={() => edit(pairing)}
          />
        )}
      </li>
    );
  };
  const close = () => edit(undefined);
  return (
    <div class="stack">
      {range(1, event.round + 1)
        .toReversed()
        .map((round) => (
          <Section key={round} title={`Round ${round}`}>
            <ul class="rows card">
              {event.pairings.filter((each) => each.round === round).map(row)}
            </ul>
          </Section>
        ))}
      {editing && act && (
        <Dialog title={editing.result ? "Correct the result" : "Add time"} close={close}>
          <Change pairing={editing} nameOf={nameOf} act={(...call) => act(...call).then(close)} />
        </Dialog>
      )}
    </div>
  );
}

function Change(props: { pairing: Pairing; nameOf(id: string | null): string; act: Act }) {
  const { pairing, nameOf, act } = props;
  const { round, board, leg, first, second } = pairing;
  const [result, setResult] = useState(pairing.result);
  const [member, setMember] = useState(first);
  const [seconds, setSeconds] = useState("60");
  const players = [first, second ?? ""].map((id) => [id, isolated(nameOf(id) || "bye")] as const);
  if (result) {
    const label = players.map(([, name]) => name).join(" – ");
    return (
      <Form action="Correct it" submit={() => act("result", { round, board, leg, result })}>
        <Choice label={label} options={RESULTS} value={result} onChange={setResult} />
        <small>The table changes, and the log says so. Ratings stay as the game was played.</small>
      </Form>
    );
  }
  return (
    <Form action="Add it" submit={() => act("time", { member, seconds: Number(seconds) })}>
      <div class="pair">
        <SelectField label="To" options={players} value={member} onChange={setMember} />
        <SelectField<string>
          label="Time"
          options={MORE_TIME}
          value={seconds}
          onChange={setSeconds}
        />
      </div>
    </Form>
  );
}

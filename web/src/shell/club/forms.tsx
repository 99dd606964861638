/** Offering a game, and opening a tournament. */

import { useState } from "preact/hooks";
import { post } from "../../api/client";
import type { GameModule } from "../registry";
import { navigate } from "../router";
import { useStored } from "../storage";
import { timeControlOf } from "../text";
import {
  binder,
  Checkbox,
  Choice,
  namedOptions,
  numberOptions,
  optionsOf,
  SelectField,
  TextField,
} from "../ui";
import { Form } from "./parts";
import { tournamentPath } from "./paths";

const TERMS = { game: "aether", variant: "", clock: "5+3", rated: true, bots: true };
const EVENT = { title: "", system: "swiss", rounds: "5", both: false, wait: "120", pause: "30" };
const SYSTEMS = optionsOf({ swiss: "Swiss", round_robin: "Round robin" });
const SECONDS = optionsOf({ 30: "30 s", 60: "1 min", 120: "2 min", 300: "5 min", 900: "15 min" });

function useTerms(games: GameModule[]) {
  const [settings, store] = useStored("club.terms", TERMS);
  const bind = binder({ settings, change: (changes) => store({ ...settings, ...changes }) });
  const { variants = {}, clocks = [] } =
    games.find(({ name }) => name === settings.game)?.club ?? {};
  const among = (value: string, all: readonly string[]) =>
    all.includes(value) ? value : (all[0] ?? "");
  const variant = among(settings.variant, Object.keys(variants));
  const clock = among(settings.clock, clocks);
  const fields = (
    <>
      <Choice
        label="Game"
        options={games.map(({ name, title }) => [name, title] as const)}
        {...bind("game")}
      />
      <div class="pair">
        <SelectField
          label="Rules"
          options={namedOptions(Object.keys(variants))}
          {...bind("variant")}
          value={variant}
        />
        <SelectField
          label="Clock"
          options={namedOptions(clocks)}
          {...bind("clock")}
          value={clock}
        />
      </div>
      {variant.includes("sharp") && (
        <small>A sharp start is a random position in which few moves are safe.</small>
      )}
      <Checkbox label="Rated" {...bind("rated")} />
      <Checkbox label="Bot accounts may play" {...bind("bots")} />
    </>
  );
  const { game, rated, bots } = settings;
  return [
    { game, rated, bots, ruleset: variants[variant], clock: timeControlOf(clock) },
    fields,
  ] as const;
}

export function ChallengeForm({ games, done }: { games: GameModule[]; done: () => void }) {
  const [body, fields] = useTerms(games);
  return (
    <Form action="Post the challenge" submit={() => post("/challenges", { body }).then(done)}>
      {fields}
      <small>
        It stays open for half an hour. Once it is taken, you have two minutes to begin.
      </small>
    </Form>
  );
}

export function TournamentForm({ games }: { games: GameModule[] }) {
  const [terms, fields] = useTerms(games);
  const [settings, set] = useState(EVENT);
  const bind = binder({ settings, change: (changes) => set({ ...settings, ...changes }) });
  const { title, system, rounds, both, wait, pause } = settings;
  const isSharp = "sharp" in (terms.ruleset ?? {});
  const body = {
    ...{ ...terms, title, system, both_seats: both },
    rounds: system === "swiss" ? Number(rounds) : null,
    start_within: Number(wait),
    pause: Number(pause),
  };
  const submit = async () => navigate(tournamentPath((await post("/tournaments", { body })).id));
  return (
    <Form action="Open for entries" submit={submit}>
      <TextField label="Title" dir="auto" maxLength={80} required {...bind("title")} />
      {fields}
      <Checkbox
        label="Each pair plays from both seats"
        {...bind("both")}
        value={both || isSharp}
        disabled={isSharp}
      />
      <div class="pair">
        <SelectField label="System" options={SYSTEMS} {...bind("system")} />
        {system === "swiss" && (
          <SelectField label="Rounds" options={numberOptions(1, 15)} {...bind("rounds")} />
        )}
      </div>
      <div class="pair">
        <SelectField label="First move within" options={SECONDS} {...bind("wait")} />
        <SelectField label="Between rounds" options={SECONDS} {...bind("pause")} />
      </div>
    </Form>
  );
}

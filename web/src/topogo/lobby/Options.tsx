/** The fields for the lobby's settings. */

import { Folded } from "../../shell/lobby/LobbyLayout";
import { useLoaded } from "../../shell/net/useLoaded";
import { dotted } from "../../shell/text";
import {
  binder,
  Choice,
  type FieldOption,
  namedOptions,
  numberOptions,
  optionsOf,
  type Settable,
  TextField,
} from "../../shell/ui";
import { featuresOf } from "../features";
import { LEVELS } from "./levels";
import {
  HANDICAP,
  levelOf,
  mapOf,
  peopleOn,
  type Settings,
  sidesKey,
  TIME_CONTROLS,
  variantOf,
} from "./settings";
import { aboutStars } from "./starCatalogue";

type Props = Settable<Settings>;

const LEVEL_OPTIONS = LEVELS.map(
  ({ level, title }): FieldOption => [`${level}`, `${level}`, title],
);
const RULES: FieldOption<Settings["rules"]>[] = [
  ["standard", "Standard"],
  ["classic", "Classic"],
];
const CLOCKS = optionsOf({ basic: "Basic: whole units", full: "Full: by Interrupt" });
const HANDICAPS = optionsOf({ none: "Nobody", first: "You (Blue)", others: "The others" });
const HANDICAP_NOTES = {
  none: "no handicap",
  first: "you get more",
  others: "the others get more",
};

export function LevelChoice({ settings, change }: Props) {
  const { level, adds } = levelOf(settings);
  return (
    <div class="tg-levels">
      <Choice
        label="Level"
        options={LEVEL_OPTIONS}
        value={String(level)}
        onChange={(to) => change({ level: to })}
      />
      <p aria-live="polite">{adds}</p>
    </div>
  );
}

/** The map, the level's variant and the number of sides. */
export function MapChoice({ settings, change }: Props) {
  const { level, legend, variants, maps } = levelOf(settings);
  const { stars, alliances } = featuresOf({ level });
  const [map, sides] = [mapOf(settings), sidesKey(settings)];
  const bind = binder({ settings, change });
  const vary = (name: string) => change({ variants: { ...settings.variants, [level]: name } });
  const sidesLabel = alliances ? "Sides: Alliances need three" : "Sides";
  return (
    <>
      <Choice label="Rules" options={RULES} {...bind("rules")} />
      <div>
        <Choice label="Map" options={maps} {...bind("map")} value={map} />
        {stars && map === "standard" && <Credit />}
      </div>
      {legend && map !== "file" && (
        <Choice label={legend} options={variants} value={variantOf(settings)} onChange={vary} />
      )}
      {sides && <Choice label={sidesLabel} options={numberOptions(2, 8)} {...bind(sides)} />}
    </>
  );
}

const Credit = () => <small class="tg-note">{useLoaded(aboutStars).value?.credit}</small>;

export const TimeControl = (props: Props) => (
  <Choice
    label="Time control: minutes + seconds for each 1% of the game"
    options={namedOptions(TIME_CONTROLS)}
    {...binder(props)("timeControl")}
  />
);

export function Options({ settings, change, sides }: Props & { sides: number }) {
  const { map, clock, timeControl, handicap, seed } = settings;
  const people = peopleOn(sides, settings);
  const bind = binder({ settings, change });
  const chosen = dotted(
    map !== "file" && `${clock} clock`,
    timeControl !== "none" && timeControl,
    HANDICAP_NOTES[handicap],
    people > 1 && `${people} people`,
    seed && `seed ${seed}`,
  );
  const handicapLabel = `Handicap: ${HANDICAP} times the income and stock for`;
  return (
    <Folded title="Options" chosen={chosen}>
      {map !== "file" && <Choice label="Clock" options={CLOCKS} {...bind("clock")} />}
      <TimeControl settings={settings} change={change} />
      <Choice label={handicapLabel} options={HANDICAPS} {...bind("handicap")} />
      {sides > 2 && (
        <Choice
          label="People at this screen, beside the bots"
          options={numberOptions(1, sides - 1)}
          {...bind("people")}
          value={String(people)}
        />
      )}
      <TextField
        label="Seed, for a new map and the bots"
        inputMode="numeric"
        placeholder="random"
        {...bind("seed")}
      />
    </Folded>
  );
}

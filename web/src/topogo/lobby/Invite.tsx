import { useState } from "preact/hooks";
import type { Ruleset } from "../../api/types";
import { InviteDialog } from "../../shell/friends/InviteDialog";
import { useStored } from "../../shell/storage";
import { capital } from "../../shell/text";
import { Choice, numberOptions, optionsOf, Select, type Settable } from "../../shell/ui";
import { start } from "../api";
import { SideMark } from "../sides/SideMark";
import { sideStyle } from "../sides/styles";
import { mapName } from "../text";
import { TimeControl } from "./Options";
import { gameOptions, levelOf, mapOf, type Settings, sidesKey, withOptions } from "./settings";

const TIMERS = optionsOf<string>({ 0: "Off", 30: "30 s", 60: "1 min", 120: "2 min", 300: "5 min" });

interface Props extends Settable<Settings> {
  bots: string[];
  /** The map on show, and the one to play on once it has loaded. */
  map?: Ruleset;
  chosen: () => Promise<Ruleset>;
  close: () => void;
}

/** Who takes each side of the lobby's map, and how long a turn may last. */
export function InviteForm({ settings, change, bots, map, chosen, close }: Props) {
  const [seats, setSeats] = useState<Record<number, string | undefined>>({});
  const [timer, setTimer] = useStored("topogo.turnTime", "0");
  const playerAt = (side: number) => seats[side] ?? (side === 0 ? "me" : "open");
  const key = sidesKey(settings);
  const sides = key ? Number(settings[key]) : (map?.sides.length ?? 2);
  const hasFairMap =
    mapOf(settings) !== "file" && levelOf(settings).maps.some(([m]) => m === "fair");

  const playerOptions = [
    ["me", "Me"],
    ["open", "A friend"],
    ...bots.map((bot) => [bot, `${capital(bot)} bot`] as const),
  ] as const;

  const create = async (name: string | undefined) => {
    const ruleset = withOptions(await chosen(), settings);
    const players = ruleset.sides.map((_, side) => playerAt(side));
    if (!players.includes("me")) throw new Error("Take one of the sides yourself.");
    if (!players.includes("open")) throw new Error("Give at least one side to a friend.");
    const turn_time = Number(timer) || undefined;
    await start(ruleset, players, { ...gameOptions(settings), name, turn_time });
  };

  return (
    <InviteDialog close={close} create={create}>
      {(key || hasFairMap) && (
        <Choice
          label="Number of sides"
          options={numberOptions(2, 8)}
          value={String(sides)}
          onChange={(count) => change(key ? { [key]: count } : { map: "fair", sides: count })}
        />
      )}
      <fieldset class="tg-seats">
        <legend class="label">Seats{map && ` · ${mapName(map)}`}</legend>
        {Array.from({ length: sides }, (_, side) => (
          <div key={side} class="row">
            <SideMark side={side} />
            <Select
              label={sideStyle(side).name}
              options={playerOptions}
              value={playerAt(side)}
              onChange={(player) => setSeats({ ...seats, [side]: player })}
            />
          </div>
        ))}
      </fieldset>
      <TimeControl settings={settings} change={change} />
      <Choice label="Turn timer" options={TIMERS} value={timer} onChange={setTimer} />
    </InviteDialog>
  );
}

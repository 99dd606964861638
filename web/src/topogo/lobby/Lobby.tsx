import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useLoaded } from "../../shell/net/useLoaded";
import { load, useStored } from "../../shell/storage";
import { Choice } from "../../shell/ui/Choice";
import { FileButton } from "../../shell/ui/FileButton";
import { Button, Icon } from "../../shell/ui/Icon";
import { ONE_SCREEN, Opponents } from "../../shell/ui/Opponents";
import { useTask } from "../../shell/ui/useTask";
import { count, messageOf } from "../../shell/words";
import { start } from "../api";
import { GUIDE_RULESET } from "../guide/ruleset";
import { exactly, rulesetName } from "../words";
import { ImportButton } from "./Import";
import { MapDiagram } from "./MapDiagram";
import { numbers, Options } from "./Options";
import { Rules } from "./Rules";
import { DEFAULTS, loadMap, peopleOn, type Settings, seedOf, withOptions } from "./settings";
import "./lobby.css";

const LEVELS = {
  random: "Sends Pairs anywhere",
  greedy: "Grabs Nodes, ignores cycles",
  careful: "Checks its routes",
  raider: "Expands, then attacks",
  master: "Looks ahead, reroutes, defends",
};

const MAPS = [
  ["quick", "Quick", "5 minutes"],
  ["beginner", "Beginner", "30 Nodes"],
  ["fair", "Fair map", "2 to 8 sides"],
  ["file", "Your own", "TOML file"],
] as const;

export function Lobby({ bots, unfinished }: { bots: string[]; unfinished: ComponentChildren }) {
  const [stored, store] = useStored("topogo.lobby", DEFAULTS);
  const [settings, show] = useState(stored);
  const change = (changes: Partial<Settings>) => {
    show({ ...settings, ...changes });
    // A file can't be remembered.
    const map = changes.map && changes.map !== "file" ? changes.map : stored.map;
    store({ ...stored, ...changes, map });
  };
  const [chance] = useState(() => Math.floor(Math.random() * 1e6));
  const [{ file, version }, setFile] = useState<{ file?: File; version: number }>({ version: 0 });
  const fetchMap = () => loadMap(settings, chance, file);
  const key = [settings.map, settings.sides, settings.seed, version].join();
  const { value: map, error } = useLoaded(fetchMap, key);
  const sides = map?.sides.length ?? 2;

  const play = async (opponent: string) => {
    const ruleset = withOptions(await fetchMap(), settings);
    const people = peopleOn(ruleset.sides.length, settings);
    const players = ruleset.sides.map((_, side) => (side < people ? ONE_SCREEN : opponent));
    await start(ruleset, players, seedOf(settings));
  };

  const learnt = load("topogo.learnt", false);
  return (
    <div class="lobby">
      <div class="stack">
        <hgroup>
          <h1>TopoGo</h1>
          <p>Stretch wormholes across space, and don't let them close a loop.</p>
        </hgroup>
        {!learnt && <GuideOffer prominent />}
        <Choice
          legend="Map"
          options={MAPS.map(([name, title, detail]) => [
            name,
            <>
              <b>{title}</b> <small>{detail}</small>
            </>,
          ])}
          value={settings.map}
          onChange={(name) => change({ map: name })}
        />
        {settings.map === "fair" && (
          <Choice
            legend="Sides"
            options={numbers(2, 8)}
            value={settings.sides}
            onChange={(number) => change({ sides: number })}
          />
        )}
        {settings.map === "file" && (
          <div class="row">
            <FileButton
              label="Choose a ruleset…"
              take={(chosen) => setFile({ file: chosen, version: version + 1 })}
            />
            <small class="clipped">{file?.name ?? "It may extend a built-in ruleset."}</small>
          </div>
        )}
        {error !== undefined && (file || settings.map !== "file") && (
          <p class="error" role="alert">
            {messageOf(error)}
          </p>
        )}
        <Opponents
          title="Play against"
          bots={bots}
          levels={LEVELS}
          people={`${sides === 2 ? "Two" : sides} people at one screen`}
          start={play}
        />
        <Options settings={settings} change={change} sides={sides} />
        {unfinished}
        <div class="row">
          <ImportButton />
          {learnt && <GuideOffer />}
        </div>
      </div>
      <div class="stack">
        <figure class="preview tg-map" data-stale={error !== undefined}>
          {map && <MapDiagram ruleset={map} />}
          {map && (
            <figcaption>
              <small>
                {rulesetName(map)} · {count(map.nodes.length, "Node")} · ends at Time{" "}
                {exactly(map.time_limit)}
              </small>
            </figcaption>
          )}
        </figure>
        <section aria-label="How to play">
          <h2 class="label">How to play</h2>
          <Rules />
        </section>
      </div>
    </div>
  );
}

function GuideOffer({ prominent }: { prominent?: boolean }) {
  const [, run] = useTask();
  const begin = () => run(() => start(GUIDE_RULESET, [ONE_SCREEN, ONE_SCREEN]));
  if (!prominent) return <Button icon="help" label="Guided game" onClick={begin} />;
  return (
    <button type="button" class="tg-offer" onClick={begin}>
      <span class="grow">
        <b>New to TopoGo? Play the guided game</b>
        <span>Learn it all in two minutes.</span>
      </span>
      <Icon name="play" />
    </button>
  );
}

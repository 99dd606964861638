import { useState } from "preact/hooks";
import { LobbyLayout } from "../../shell/lobby/LobbyLayout";
import { ONE_SCREEN, Opponents } from "../../shell/lobby/Opponents";
import type { LobbyProps } from "../../shell/registry";
import { load, useStored } from "../../shell/storage";
import { count, dotted } from "../../shell/text";
import { ErrorText, FileButton } from "../../shell/ui";
import { start } from "../api";
import { GuideOffer } from "../guide/GuideOffer";
import { guideTo } from "../scenarios";
import { BOTS, exactly, mapName } from "../text";
import { CatalogueForm } from "./CatalogueForm";
import { ImportButton } from "./Import";
import { InviteForm } from "./Invite";
import { MapDiagram } from "./MapDiagram";
import { LevelChoice, MapChoice, Options } from "./Options";
import { Rules } from "./Rules";
import {
  DEFAULTS,
  gameOptions,
  levelOf,
  mapOf,
  peopleOn,
  type Settings,
  withOptions,
} from "./settings";
import { type Uploads, useMap } from "./useMap";
import "./lobby.css";

const TAGLINE = "Stretch wormholes across space, and don't let them close a loop.";

/** A map from a file can't be remembered, and doesn't outlast a change of level. */
function useSettings(): [Settings, (changes: Partial<Settings>) => void] {
  const [stored, store] = useStored("topogo.lobby", DEFAULTS);
  const [map, show] = useState(stored.map);
  const change = (changes: Partial<Settings>) => {
    if (changes.map || changes.level || changes.rules) show(changes.map ?? stored.map);
    if (changes.map !== "file" && changes.map !== "catalogue") store({ ...stored, ...changes });
  };
  return [{ ...stored, map }, change];
}

export function Lobby({ bots, unfinished }: LobbyProps) {
  const [settings, change] = useSettings();
  const [uploads, setUploads] = useState<Uploads>({ answers: {}, version: 0 });

  const upload = (changes: Partial<Uploads>) =>
    setUploads({ ...uploads, ...changes, version: uploads.version + 1 });
  const { ruleset: map, report, loading, error, chosen } = useMap(settings, uploads);
  const [kind, sides] = [mapOf(settings), map?.sides.length ?? 2];
  const fileLevel = kind === "file" && !loading && error === undefined ? map?.level : undefined;
  const level = levelOf(settings).level;

  const play = async (opponent: string) => {
    const ruleset = withOptions(await chosen(), settings);
    const people = peopleOn(ruleset.sides.length, settings);
    const players = ruleset.sides.map((_, side) => (side < people ? ONE_SCREEN : opponent));
    await start(ruleset, players, gameOptions(settings));
  };

  const learnt = load(guideTo(level).learntKey, false);
  const caption = map
    ? dotted(
        mapName(map),
        count(map.nodes.length, "Node"),
        `ends at Time ${exactly(map.time_limit)}`,
      )
    : !loading && "Your map will appear here.";
  const preview = (
    <figure class="preview tg-map" data-stale={error !== undefined}>
      {map && <MapDiagram ruleset={map} />}
      <figcaption>
        <small>{caption}</small>
      </figcaption>
    </figure>
  );
  const rules = <Rules level={fileLevel ?? level} />;
  return (
    <LobbyLayout title="TopoGo" tagline={TAGLINE} preview={preview} rules={rules}>
      <LevelChoice settings={settings} change={change} />
      {!learnt && <GuideOffer level={level} prominent />}
      <MapChoice settings={settings} change={change} />
      {kind === "file" && (
        <div class="row">
          <FileButton label="Choose a ruleset…" take={(file) => upload({ file })} />
          <small class="clipped">
            {fileLevel && `Level ${fileLevel} · `}
            {uploads.file?.name ?? "It sets its own level."}
          </small>
        </div>
      )}
      {kind === "catalogue" && (
        <CatalogueForm
          file={uploads.catalogue}
          report={report}
          loading={loading}
          answers={uploads.answers}
          take={(catalogue) => upload({ catalogue, answers: {} })}
          answer={(key, value) => upload({ answers: { ...uploads.answers, [key]: value } })}
        />
      )}
      <ErrorText error={error} />
      <Opponents
        title="Play against"
        bots={bots}
        descriptions={BOTS}
        people={`${sides === 2 ? "Two" : sides} people at one screen`}
        start={play}
        invite={(close) => <InviteForm {...{ settings, change, bots, map, chosen, close }} />}
      />
      <Options settings={settings} change={change} sides={sides} />
      {unfinished}
      <div class="row">
        <ImportButton />
        {learnt && <GuideOffer level={level} />}
      </div>
    </LobbyLayout>
  );
}

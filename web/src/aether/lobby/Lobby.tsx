import { useMemo } from "preact/hooks";
import { InviteDialog } from "../../shell/friends/InviteDialog";
import { LobbyLayout, Section } from "../../shell/lobby/LobbyLayout";
import { Opponents } from "../../shell/lobby/Opponents";
import { useLoaded } from "../../shell/net/useLoaded";
import type { LobbyProps } from "../../shell/registry";
import { useStored } from "../../shell/storage";
import { capital, timeControlOf } from "../../shell/text";
import { binder, Choice, ErrorText, type FieldOption, Icon, type Settable } from "../../shell/ui";
import { ANALYSIS_PATH, LESSONS_PATH, PUZZLES_PATH, startAgainst, viewOf } from "../api";
import { Diagram } from "../board/Diagram";
import { FORMATS, variantName } from "../names";
import { OPPONENTS } from "../panel/Opponents";
import { Rules } from "../panel/Rules";
import { ImportButton } from "../records/Import";
import { CustomFields, Options, StarterAndClock } from "./Options";
import { DEFAULTS, ownSeat, pastedPosition, type Settings, startQuery } from "./settings";

const TAGLINE = "Shared tokens, knight's jumps, and a board with no edge.";

const FORMAT_OPTIONS = [
  ...Object.entries(FORMATS).map(([name, n]) => [name, capital(name), `${n}×${n}`]),
  ["custom", "Custom", "3 to 12"],
] as unknown as FieldOption<Settings["format"]>[];

const STUDY_PAGES = [
  [LESSONS_PATH, "book", "Lessons", "Step by step"],
  [PUZZLES_PATH, "bulb", "Puzzles", "Win, or stay safe"],
  [ANALYSIS_PATH, "search", "Analysis", "Any position"],
] as const;

export function Lobby({ bots, unfinished }: LobbyProps) {
  const [settings, store] = useStored("aether.lobby", DEFAULTS);
  const form: Settable<Settings> = { settings, change: (some) => store({ ...settings, ...some }) };
  const query = startQuery(settings);
  const key = JSON.stringify(query);

  // Sharp starts differ each time. The game starts from the one that the preview was given.
  const fetchStart = useMemo(() => once(() => viewOf(query)), [key]);
  const { value: view, error } = useLoaded(fetchStart, key);
  const variant = view && variantName(view);

  const start = async (opponent: string, name?: string) => {
    const { size, types, position, draw_after, frames } = await fetchStart();
    const setUp = settings.sharp || pastedPosition(settings);
    const ruleset = setUp ? { position, draw_after } : { size, types, draw_after };
    const seat = ownSeat(settings, frames[0].turn);
    await startAgainst(opponent, seat, { ruleset, name, clock: timeControlOf(settings.clock) });
  };
  const invite = (close: () => void) => (
    <InviteDialog create={(name) => start("open", name)} close={close}>
      <StarterAndClock {...form} opponent="Your friend" />
      <small>{variant && `${variant}. `}You get a link to send to your friend.</small>
    </InviteDialog>
  );
  const preview = (
    <div class="preview" data-stale={error !== undefined}>
      {view && <Diagram {...view} cells={view.frames[0].cells} label={`The start: ${variant}`} />}
    </div>
  );

  return (
    <LobbyLayout title="Aether" tagline={TAGLINE} preview={preview} rules={<Rules />}>
      <Choice label="Format" options={FORMAT_OPTIONS} {...binder(form)("format")} />
      {settings.format === "custom" && <CustomFields {...form} />}
      <ErrorText error={error} />
      {!error &&
        view?.warnings.map((warning) => (
          <p key={warning} class="warning" role="status">
            {capital(warning)}
          </p>
        ))}
      <Opponents title="Play against" bots={bots} start={start} invite={invite} {...OPPONENTS} />
      <Options {...form} />
      {unfinished}
      <Section title="Study">
        <div class="study-ways">
          {STUDY_PAGES.map(([path, icon, title, detail]) => (
            <a key={path} class="card" href={path}>
              <Icon name={icon} />
              <b>{title}</b> <small>{detail}</small>
            </a>
          ))}
        </div>
      </Section>
      <div>
        <ImportButton />
      </div>
    </LobbyLayout>
  );
}

/** Shares one request among its callers, unless it fails. */
function once<T>(load: () => Promise<T>): () => Promise<T> {
  let shared: Promise<T> | undefined;
  return () => {
    shared ??= load().catch((error) => {
      shared = undefined;
      throw error;
    });
    return shared;
  };
}

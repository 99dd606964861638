import { useEffect, useRef, useState } from "preact/hooks";
import { post } from "../../api/client";
import type { Design, Problem, Ruleset } from "../../api/types";
import { useKeys, useWindowEvent } from "../../shell/hooks";
import { useLatest } from "../../shell/net/useLatest";
import { replaceAddress, useTitle } from "../../shell/router";
import { messageOf } from "../../shell/text";
import { Button, ErrorPage, ErrorText, report, Tabs } from "../../shell/ui";
import { EDITOR_PATH, resolveRuleset } from "../api";
import type { Vec } from "../geometry/types";
import type { Target } from "../position";
import { BoardView } from "../scene/BoardView";
import type { Picture } from "../scene/picture";
import { sideStyle } from "../sides/styles";
import { changed, itemsOf, type List, type Selection } from "./draft";
import { ProblemContext } from "./Field";
import { FilePane } from "./FilePane";
import { linkedFile } from "./links";
import { MapPane, titleOf } from "./MapPane";
import { RulesPane } from "./RulesPane";
import { TestPane } from "./TestPane";
import { type Draft, useDraft } from "./useDraft";
import "../game/layout.css";
import "./editor.css";

const TABS = ["Map", "Rules", "Test", "File"] as const;
type Tab = (typeof TABS)[number];
const FIRST_DRAFT = 'extend = "standard2"\nname = "My map"';

/** A link's ruleset becomes the draft, and Undo leads back to the one that was there. */
export function EditorPage() {
  useTitle("TopoGo editor");
  const draft = useDraft();
  const [failure, setFailure] = useState<unknown>();
  const open = async (hash: string) => {
    try {
      const file = await linkedFile(hash);
      if (file) return draft.store(await resolveRuleset(file), undefined, false);
    } catch (error) {
      report(error);
    }
    if (!draft.ruleset) draft.store(await resolveRuleset(new Blob([FIRST_DRAFT])));
  };
  const follow = () => {
    open(location.hash).catch(setFailure);
    replaceAddress(EDITOR_PATH);
  };
  useEffect(follow, []);
  useWindowEvent("hashchange", follow);
  if (draft.ruleset) return <Editor draft={draft} ruleset={draft.ruleset} />;
  return failure ? (
    <ErrorPage title="The editor did not load" error={failure} retry={follow} />
  ) : null;
}

/** Where a problem's field is. */
function placeOf({ keys: [key, index] }: Problem): { tab: Tab; selection?: Selection } {
  const isItem = ["nodes", "sides", "wells"].includes(String(key)) && typeof index === "number";
  return isItem ? { tab: "Map", selection: { list: key as List, index } } : { tab: "Rules" };
}

function Editor({ draft, ruleset }: { draft: Draft; ruleset: Ruleset }) {
  const [tab, setTab] = useState<Tab>("Map");
  const [chosen, select] = useState<Selection>();
  const item = chosen && itemsOf(ruleset, chosen.list)[chosen.index];
  const selection = item && tab === "Map" ? chosen : undefined;
  const checked = useLatest(JSON.stringify(ruleset), () =>
    post("/topogo/design", { body: { ruleset } }),
  );
  const { problem, toml } = checked.value ?? {};
  // The board and the fields go by the last draft that was accepted, for what a bad one can't say.
  const accepted = useRef<Design>({});
  if (toml) accepted.current = checked.value ?? {};
  const { settings = [], nearness } = accepted.current;
  const valid = toml ? (accepted.current.ruleset as Ruleset) : undefined;
  const near = nearness?.length === ruleset.nodes.length ? nearness : undefined;
  useKeys({ Escape: () => select(undefined), u: draft.undo });

  const go = (to: { tab: Tab; selection?: Selection }) => {
    setTab(to.tab);
    select(to.selection);
  };
  const pick = (target: Target) => {
    if (target.kind === "node")
      go({ tab: "Map", selection: { list: "nodes", index: target.index } });
    if (target.kind === "start")
      go({ tab: "Map", selection: { list: "sides", index: target.side } });
  };
  const place = (pos: Vec) =>
    selection &&
    draft.store(
      changed(ruleset, selection, { pos }, draft.symmetric),
      `${selection.list} ${selection.index} pos`,
    );
  const where = problem && placeOf(problem);
  const isBeside =
    problem &&
    problem.keys.length > 0 &&
    JSON.stringify(where) === JSON.stringify({ tab, selection });
  const shown = {
    ...ruleset,
    space: (accepted.current.ruleset as Ruleset | undefined)?.space ?? ruleset.space,
  };
  return (
    <div class="tg-game tg-editor">
      <div class="tg-panel">
        <div class="tg-head">
          <div class="row">
            <h1 class="label clipped grow">
              TopoGo editor · Level {ruleset.level} · {ruleset.name}
            </h1>
            <Button
              icon="undo"
              label="Undo"
              tone="small"
              disabled={!draft.undo}
              onClick={draft.undo}
            />
          </div>
          <ErrorText error={checked.error} />
          {where && !isBeside && (
            <div class="row">
              <ErrorText error={`${messageOf(problem.message)}.`} />
              <Button label="Show" tone="small" onClick={() => go(where)} />
            </div>
          )}
        </div>
        <div class="tg-body">
          <div class="tg-board-area">
            <div class="tg-board card">
              <BoardView
                picture={pictureOf(shown, near, selection)}
                placing={selection !== undefined}
                free
                onPick={pick}
                onPlace={place}
              />
            </div>
          </div>
          <div class="tg-panes card">
            <Tabs<Tab> names={TABS} chosen={tab} choose={setTab} />
            <div role="tabpanel" aria-label={tab} class="stack">
              <ProblemContext.Provider value={problem}>
                {tab === "Map" && (
                  <MapPane nearness={near} {...{ draft, ruleset, selection, select }} />
                )}
                {tab === "Rules" && <RulesPane store={draft.store} {...{ ruleset, settings }} />}
                {tab === "Test" && <TestPane ruleset={valid} />}
                {tab === "File" && (
                  <FilePane
                    name={ruleset.name}
                    toml={toml}
                    open={(next) => draft.store(next, undefined, false)}
                  />
                )}
              </ProblemContext.Provider>
            </div>
          </div>
        </div>
      </div>
    </div>
  );
}

/** Each Node is drawn as if the nearest side held it. */
function pictureOf(ruleset: Ruleset, nearness: Design["nearness"], selection?: Selection): Picture {
  const { space, nodes, sides, wells = [] } = ruleset;
  const isSelected = (list: List, index: number) =>
    selection?.list === list && selection.index === index;
  const item = selection && itemsOf(ruleset, selection.list)[selection.index];
  return {
    space,
    wells: wells.filter(({ radius, depth }) => radius > 0 && depth > 0),
    starts: sides.map(({ start }, side) => ({
      side,
      pos: start,
      label: sideStyle(side).name,
      holders: [],
      selected: isSelected("sides", side),
    })),
    nodes: nodes.map((node, index) => ({
      ...node,
      holders: nearness?.[index]?.sides ?? [],
      shade: "plain",
      selected: false,
    })),
    draft: item
      ? {
          side: selection.list === "sides" ? selection.index : 0,
          points: [item.pos, item.pos],
          active: 1,
          collapseAt: null,
          name: titleOf(selection.list, item, selection.index),
        }
      : null,
    heavyStones: false,
    ...{ pairs: [], pieces: [], signals: [], crossings: [], captures: [], cycles: [] },
  };
}

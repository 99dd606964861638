import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../shell/ui/Icon";
import type { Upright } from "./chart";
import { describe } from "./describe";
import { KEYS_HELP, steer } from "./keyboard";
import { Legend } from "./Legend";
import { Stage } from "./stage";
import type { BoardViewProps } from "./types";
import { nextStart, ViewTools } from "./ViewTools";
import type { View } from "./views";
import "./scene.css";
import "./labels.css";
import "./key.css";

const TROUBLES = {
  missing: "This browser cannot draw the 3D board, because WebGL is off or missing.",
  lost: "The browser has stopped drawing the 3D board.",
};

/** TopoGo's board in 3D. It fills its parent, and knows no rules: it draws what it is handed. */
export function BoardView(props: BoardViewProps) {
  const { picture } = props;
  const host = useRef<HTMLDivElement>(null);
  const [stage, setStage] = useState<Stage | null>(null);
  const [view, setView] = useState<View | null>("overview");
  const [trouble, setTrouble] = useState<keyof typeof TROUBLES | null>(null);
  const [upright, setUpright] = useState<Upright>("w");
  const [attempt, setAttempt] = useState(0);
  const [pointed, onPoint] = useState("");
  const id = useId();

  useLayoutEffect(() => {
    const onLost = (lost: boolean) => setTrouble(lost ? "lost" : null);
    const opened =
      host.current && Stage.open(host.current, props, { onView: setView, onLost, onPoint });
    setStage(opened);
    setTrouble(opened ? null : "missing");
    return () => opened?.dispose();
  }, [attempt]);
  useLayoutEffect(() => stage?.update(props, upright));

  return (
    <div class="scene">
      <div
        ref={host}
        class="scene-stage"
        role="application"
        aria-label="3D board"
        aria-describedby={`${id}-text ${id}-keys`}
        tabIndex={trouble ? -1 : 0}
        onKeyDown={(event) => stage && steer(event, stage, nextStart(view, picture.starts))}
      />
      <p id={`${id}-keys`} class="scene-keys">
        {KEYS_HELP}
      </p>
      <p id={`${id}-text`} class="unseen">
        {describe(picture)}
      </p>
      <p class="unseen" aria-live="polite">
        {pointed}
      </p>
      {trouble ? (
        <div class="scene-trouble" role="status">
          <p>{TROUBLES[trouble]} You can still play from the lists.</p>
          <Button label="Try again" onClick={() => setAttempt(attempt + 1)} />
        </div>
      ) : (
        <Legend
          picture={picture}
          upright={upright}
          setUpright={setUpright}
          close={view === "cycle"}
          toggleClose={() => stage?.show(view === "cycle" ? "overview" : "cycle")}
        />
      )}
      {stage && !trouble && <ViewTools stage={stage} view={view} starts={picture.starts} />}
    </div>
  );
}

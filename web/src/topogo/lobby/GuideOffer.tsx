import { Button, Icon } from "../../shell/ui/Icon";
import { useTask } from "../../shell/ui/useTask";
import { startGuide } from "../guide/starting";
import type { Guide } from "./guides";

export function GuideOffer({ guide, prominent }: { guide: Guide; prominent?: boolean }) {
  const [, run] = useTask();
  const begin = () => run(() => startGuide(guide.ruleset));
  if (!prominent) return <Button icon="help" label="Guided game" onClick={begin} />;
  return (
    <button type="button" class="tg-offer" onClick={begin}>
      <span class="grow">
        <b>{guide.title}</b>
        <span>{guide.promise}</span>
      </span>
      <Icon name="play" />
    </button>
  );
}

import { requestText } from "../../shell/net/api";
import { useLoaded } from "../../shell/net/useLoaded";
import { CopyField } from "../../shell/ui/CopyField";
import { Dialog } from "../../shell/ui/Dialog";
import { messageOf } from "../../shell/words";
import { positionLink } from "../api";
import type { State } from "../types";

interface Props {
  state: State;
  ply: number;
  close: () => void;
}

export function ShareDialog({ state, ply, close }: Props) {
  const route = `/games/${state.id}/record`;
  const record = useLoaded(() => requestText(route), state.revision);
  const position = state.frames[ply]?.position ?? state.position;
  const link = positionLink(position, state.draw_after);
  return (
    <Dialog title="Share and export" close={close}>
      <CopyField label="Link to this position" text={link}>
        <a class="button small" href={link}>
          Open
        </a>
      </CopyField>
      <CopyField label="Position as text" text={position} />
      <CopyField label="Game record" text={record.value ?? ""} rows={7}>
        <a class="button small" href={`/api${route}`} download>
          Download
        </a>
      </CopyField>
      {record.error !== undefined && <p class="error">{messageOf(record.error)}</p>}
    </Dialog>
  );
}

import { useState } from "preact/hooks";
import { gamePath, navigate } from "../../shell/router";
import { Dialog } from "../../shell/ui/Dialog";
import { FileButton } from "../../shell/ui/FileButton";
import { Button } from "../../shell/ui/Icon";
import { messageOf } from "../../shell/words";
import { importRecord } from "../api";

export function ImportButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon="import" label="Import TopoGo" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Import a TopoGo game" close={() => setOpen(false)}>
          <ImportForm />
        </Dialog>
      )}
    </>
  );
}

function ImportForm() {
  const [text, setText] = useState("");
  const [{ busy, failure }, setProgress] = useState({ busy: false, failure: "" });
  const send = (data: Blob) => {
    setProgress({ busy: true, failure: "" });
    importRecord(data).then(
      (id) => navigate(gamePath(id)),
      (error) => setProgress({ busy: false, failure: messageOf(error) }),
    );
  };
  return (
    <>
      <textarea
        aria-label="Record"
        rows={6}
        spellcheck={false}
        placeholder="Paste a .topogo.json record. An unfinished game can be played on."
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="buttons">
        <FileButton label="Choose a file…" take={send} />
        <Button
          label={busy ? "Replaying…" : "Import"}
          tone="primary"
          disabled={busy || !text.trim()}
          onClick={() => send(new Blob([text]))}
        />
      </div>
      {failure && (
        <p class="error" role="alert">
          {failure}
        </p>
      )}
    </>
  );
}

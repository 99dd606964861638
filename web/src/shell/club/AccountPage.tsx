import { useState } from "preact/hooks";
import { get, post } from "../../api/client";
import type { Club, Member } from "../../api/types";
import { Section } from "../lobby/LobbyLayout";
import { leave, refreshClub, useClub } from "../net/club";
import { useServer } from "../net/server";
import { useLoaded } from "../net/useLoaded";
import type { PageProps } from "../registry";
import { useTitle } from "../router";
import { ago, dotted } from "../text";
import { Button, Choice, CopyField, DialogButton, LinkButton, optionsOf, useTask } from "../ui";
import { Form, MemberName, Rows } from "./parts";
import { ACCOUNT_PATH } from "./paths";
import { PasswordField, SignIn } from "./SignIn";

const MODES = optionsOf({ open: "Anyone", invited: "By invitation" });

export function AccountPage({ query }: PageProps) {
  useTitle("Your account");
  const club = useClub();
  if (!club) return null;
  return club.me ? (
    <Account club={club} me={club.me} />
  ) : (
    <SignIn club={club} next={query.get("next")} />
  );
}

function Account({ club, me }: { club: Club; me: Member }) {
  const [busy, run] = useTask();
  const { value, reload } = useLoaded(() => get("/account/sessions"));
  const end = (session?: string) => post("/account/sign-out", { body: { session } });
  return (
    <div class="club narrow">
      <div class="row heading">
        <hgroup class="grow">
          <h1>Your account</h1>
          <p>
            You are signed in as <MemberName member={me} />.
          </p>
        </hgroup>
        <Button label="Sign out" disabled={busy} onClick={() => run(() => leave(end))} />
      </div>
      {me.organiser && <Organising club={club} />}
      <Section title="Where you are signed in">
        <Rows empty="Loading…">
          {(value?.sessions ?? []).map(({ id, device, created, current }) => (
            <li key={id} class="row">
              <div class="grow">
                {dotted(current && "This browser", `Signed in ${ago(new Date(created))}`)}
                <small class="clipped" title={device}>
                  {device}
                </small>
              </div>
              {!current && (
                <Button
                  label="End"
                  tone="small"
                  onClick={() => run(() => end(id).finally(reload))}
                />
              )}
            </li>
          ))}
        </Rows>
      </Section>
      <Section title="Your data">
        <div class="tools">
          <DialogButton label="Change password" title="Change your password">
            {(close) => <ChangePassword done={() => [close(), reload()]} />}
          </DialogButton>
          <LinkButton label="Export" href="/api/account/export" download="topogames-account.json" />
          <DialogButton label="Delete account" title="Delete your account?">
            <Delete />
          </DialogButton>
        </div>
      </Section>
    </div>
  );
}

function Organising({ club }: { club: Club }) {
  const [, run] = useTask();
  const [invitation, show] = useState<string>();
  const address = useServer()?.address ?? location.origin;
  const choose = (sign_up: string) =>
    run(() => post("/club/settings", { body: { sign_up } }).then(refreshClub));
  const invite = () => run(async () => show((await post("/club/invitation", {})).invitation));
  return (
    <div class="card padded stack">
      <Choice<string>
        label="Who may sign up"
        options={MODES}
        value={club.sign_up}
        onChange={choose}
      />
      {club.sign_up === "invited" && (
        <Button icon="link" label="Make an invitation" onClick={invite} />
      )}
      {club.sign_up === "invited" && invitation && (
        <CopyField
          label="For one person, within two weeks"
          text={`${address}${ACCOUNT_PATH}#invitation=${invitation}`}
        />
      )}
      <small>To reset a member's password, open their page from the ladder.</small>
    </div>
  );
}

function ChangePassword({ done }: { done: () => void }) {
  const [password, setPassword] = useState("");
  const [new_password, setNew] = useState("");
  const submit = () => post("/account/password", { body: { password, new_password } }).then(done);
  return (
    <Form action="Change it" submit={submit}>
      <PasswordField value={password} onChange={setPassword} />
      <PasswordField isNew value={new_password} onChange={setNew} />
      <small>Every other browser is signed out.</small>
    </Form>
  );
}

function Delete() {
  const [password, setPassword] = useState("");
  const submit = () => leave(() => post("/account/delete", { body: { password } }));
  return (
    <Form action="Delete for good" tone="danger" submit={submit}>
      <p>
        Your ratings and your own games are deleted. Games with other people, and tournaments'
        tables, stay without your name.
      </p>
      <PasswordField value={password} onChange={setPassword} />
    </Form>
  );
}

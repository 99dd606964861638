import { useState } from "preact/hooks";
import { post } from "../../api/client";
import type { Club } from "../../api/types";
import { claimGames, refreshClub } from "../net/club";
import { navigate } from "../router";
import { Checkbox, Tabs, TextField } from "../ui";
import { Form } from "./parts";
import { CLUB_PATH } from "./paths";

const TABS = ["Sign in", "Sign up"] as const;

/** `next` is the club's page to go on to. An invitation comes in the address's fragment. */
export function SignIn({ club, next }: { club: Club; next: string | null }) {
  const invitation = new URLSearchParams(location.hash.slice(1)).get("invitation");
  const [tab, choose] = useState<string>(invitation ? "Sign up" : "Sign in");
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const [bot, setBot] = useState(false);
  const isNew = tab === "Sign up";
  const submit = async () => {
    if (isNew) await post("/club/sign-up", { body: { name, password, bot, invitation } });
    else await post("/club/sign-in", { body: { name, password } });
    await claimGames().finally(refreshClub);
    navigate(next?.startsWith(`${CLUB_PATH}/`) ? next : CLUB_PATH);
  };
  return (
    <div class="club slim">
      <h1>Your account</h1>
      <div class="card">
        <Tabs names={TABS} chosen={tab} choose={choose} />
        <div class="padded">
          {isNew && club.sign_up !== "open" && !invitation ? (
            <p>Signing up is by invitation. Ask the club's organiser for a link.</p>
          ) : (
            <Form key={tab} action={tab} submit={submit}>
              <TextField
                label="Name"
                dir="auto"
                autocomplete="username"
                maxLength={40}
                required
                value={name}
                onChange={setName}
              />
              <PasswordField isNew={isNew} value={password} onChange={setPassword} />
              {isNew && (
                <Checkbox label="This account is for a program" value={bot} onChange={setBot} />
              )}
              <small>
                The games that you have played in this browser join your account. If you forget your
                password, the organiser can reset it.
              </small>
            </Form>
          )}
        </div>
      </div>
    </div>
  );
}

export function PasswordField(props: {
  isNew?: boolean;
  value: string;
  onChange(to: string): void;
}) {
  const { isNew, ...field } = props;
  return (
    <TextField
      label={isNew ? "New password" : "Password"}
      type="password"
      autocomplete={isNew ? "new-password" : "current-password"}
      placeholder={isNew ? "8 characters or more" : ""}
      required
      {...field}
    />
  );
}

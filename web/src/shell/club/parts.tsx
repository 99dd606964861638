/** What the club's pages have in common. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Member, RatedMember, Terms } from "../../api/types";
import { BotTag } from "../friends/Presence";
import { useInterval } from "../hooks";
import { type Loaded, useLoaded } from "../net/useLoaded";
import type { GameModule } from "../registry";
import { dotted, timeControlName } from "../text";
import { Button, ErrorText, useTask } from "../ui";
import { memberPath } from "./paths";
import "./club.css";

const LIVE_MS = 2000;

/** Loads again every two seconds, while the page is in sight. */
export function useLive<T>(load: () => Promise<T>): Loaded<T> {
  const loaded = useLoaded(load);
  useInterval(() => document.hidden || loaded.reload(), LIVE_MS);
  return loaded;
}

export function MemberName({ member }: { member: Member }) {
  return (
    <span class="member">
      <a href={memberPath(member.id)}>
        <bdi>{member.name}</bdi>
      </a>
      {member.bot && <BotTag />}
    </span>
  );
}

/** A provisional rating has a question mark. */
export function ratingText(member: RatedMember, game: string): string {
  const found = member.ratings[game];
  return found ? `${found.rating}${found.provisional ? "?" : ""}` : "";
}

export function termsText(games: GameModule[], terms: Terms): string {
  const module = games.find(({ name }) => name === terms.game);
  const same = ([, options]: [string, object]) =>
    JSON.stringify(options) === JSON.stringify(terms.ruleset);
  return dotted(
    module?.title ?? terms.game,
    Object.entries(module?.club.variants ?? {}).find(same)?.[0] ?? "custom rules",
    timeControlName(terms.clock),
    terms.rated ? "rated" : "casual",
    !terms.bots && "no bots",
  );
}

export function Rows({ empty, children }: { empty: string; children: ComponentChildren[] }) {
  if (children.length === 0) return <p class="card empty">{empty}</p>;
  return <ul class="rows card">{children}</ul>;
}

interface FormProps {
  /** The label of its button. */
  action: string;
  tone?: string;
  submit: () => Promise<unknown>;
  children?: ComponentChildren;
}

/** A form that shows its failure above its button. */
export function Form({ action, tone = "primary", submit, children }: FormProps) {
  const [error, setError] = useState<unknown>();
  const [busy, run] = useTask(setError);
  const send = (event: Event) => {
    event.preventDefault();
    setError(undefined);
    run(submit);
  };
  return (
    <form class="stack" onSubmit={send}>
      {children}
      <ErrorText error={error} />
      <div class="buttons">
        <Button type="submit" label={action} tone={tone} disabled={busy} />
      </div>
    </form>
  );
}

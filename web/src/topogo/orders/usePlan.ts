import type { Menu } from "../../api/types";
import { useLatest } from "../../shell/net/useLatest";
import { loadMenu } from "../api";
import { featuresOf } from "../features";
import { pairOf, pieceOf } from "../position";
import type { State } from "../types";
import { basicMenu } from "./basicMenu";
import { type Form, formOf, type Plan, type Subject, selectedPiece, siteOf } from "./plan";

type Query = Record<string, string | number>;

/** The goals that a warning leads to. */
const ANSWERS = ["defend", "close_raid"];

export interface OpenPlan extends Plan {
  /** What can be done with the subject, once the server has said. */
  menu?: Menu;
  error?: unknown;
  form?: Form;
}

/**
 * Nothing if there is no plan, or its subject is gone. `stamp` changes when the game does.
 *
 * Goals take longer to find than plain orders. In a game about networks they come first and are
 * waited for. Elsewhere they join the end of the menu when they are ready.
 */
export function usePlan(
  state: State,
  side: number,
  plan: Plan | undefined,
  stamp: string,
  unaided: boolean,
): OpenPlan | undefined {
  const about = plan && queryFor(state, plan.subject);
  const { orderMenus, linked } = featuresOf(state.ruleset);
  const isHint = plan?.subject.kind === "hint";
  const hasGoals = !unaided && Object.keys(about ?? {}).length > 0;
  const useMenu = (kind: "offers" | "goals" | "hint", isWanted: boolean) => {
    const topic = JSON.stringify([kind, about]);
    const { value, error, fresh } = useLatest(
      about && isWanted ? stamp + topic : null,
      async () => ({
        topic,
        menu: await loadMenu(kind, state.id, side, about),
      }),
    );
    return {
      menu: value?.topic === topic ? value.menu : undefined,
      error: fresh ? error : undefined,
    };
  };
  const plain = useMenu(isHint ? "hint" : "offers", orderMenus || isHint);
  const goals = useMenu("goals", hasGoals);
  if (!plan || !about) return undefined;

  const steps = orderMenus || isHint ? plain.menu : basicMenu(state, side, plan.subject);
  const isAwaited =
    hasGoals && !goals.menu && !goals.error && (linked || ANSWERS.includes(plan.verb ?? ""));
  const menu = steps && !isAwaited ? joined(steps, goals.menu, linked) : undefined;
  return { ...plan, menu, form: menu && formOf(state, plan, menu), error: plain.error };
}

function joined(steps: Menu, goals: Menu | undefined, goalsFirst: boolean): Menu {
  const parts = goals ? (goalsFirst ? [goals, steps] : [steps, goals]) : [steps];
  return {
    time: steps.time,
    offers: parts.flatMap(({ offers }) => offers),
    refusals: parts.flatMap(({ refusals }) => refusals),
  };
}

function queryFor(state: State, subject: Subject): Query | undefined {
  const [node, piece] = [siteOf(state, subject), selectedPiece(subject)];
  // A Starting Point is a Node only in a game with stores.
  const isNode = subject.kind === "node" || featuresOf(state.ruleset).stores;
  if (!piece) return node !== undefined && isNode ? { node } : {};
  const { side, number, end = "travel" } = piece;
  const isThere = pairOf(state, side, number) ?? pieceOf(state, side, number);
  return isThere && { owner: side, piece: number, end };
}

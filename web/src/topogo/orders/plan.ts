/** An order that is being put together, out of those on offer. */

import type { Menu, Offer, OfferChoice, Order, OrderField } from "../../api/types";
import type { End, Target } from "../position";
import type { FieldKey, State } from "../types";
import { type AnchoredRoute, placeOf, placesOf, pointsOf, type Route, withPoint } from "./route";

export type Subject = Target | { kind: "side" } | { kind: "hint" };

/** What the player has chosen. Whatever is left out is the menu's first suggestion. */
export interface Plan {
  subject: Subject;
  verb?: string;
  /** What tells the choice from the verb's others. */
  choice?: Partial<Order>;
  changes?: Partial<Record<FieldKey, number>> & { black?: boolean };
  route?: Route;
  /** Whether the goal is ready to be moved from the outset. */
  placing?: boolean;
}

/** A plan with its gaps filled. */
export interface Form {
  offer: Offer;
  choice: OfferChoice;
  /** The order so far, which may lack its goal. */
  outline: Order;
  route?: AnchoredRoute;
  order?: Order;
}

export interface Selected {
  side: number;
  number: number;
  end?: End;
}

export function selectedPiece(subject: Subject): Selected | undefined {
  if (subject.kind === "piece") return subject;
  return subject.kind === "stone" ? { ...subject, number: subject.pair } : undefined;
}

export function siteOf({ ruleset }: State, subject: Subject): number | undefined {
  if (subject.kind === "node") return subject.index;
  return subject.kind === "start" ? ruleset.nodes.length + subject.side : undefined;
}

export const siteTarget = ({ ruleset: { nodes } }: State, index: number): Target =>
  index < nodes.length ? { kind: "node", index } : { kind: "start", side: index - nodes.length };

export function formOf(state: State, plan: Plan, { offers }: Menu): Form | undefined {
  const offer = offers.find(({ verb }) => verb === plan.verb) ?? offers[0];
  if (!offer) return undefined;
  const isMeant = plan.verb === undefined || plan.verb === offer.verb;
  const { choice: wanted, changes, route: drawn, placing } = isMeant ? plan : ({} as Plan);
  const fits = ({ order }: OfferChoice) => JSON.stringify(order) === JSON.stringify(wanted);
  const choice = offer.choices.find(fits) ?? offer.choices[0];
  const defaults = Object.fromEntries(choice.fields.map(({ key, value }) => [key, value]));
  const outline: Order = { ...choice.order, ...defaults, ...changes };
  if (!choice.from) return { offer, choice, outline, order: outline };

  const direct = { points: pointsOf(state, choice.order), active: placing ? 0 : null };
  const route = { ...(drawn ?? direct), origin: choice.from };
  const places = placesOf(state, route);
  const order = places && { ...outline, ...places };
  return { offer, choice, outline: order ?? outline, route, order };
}

/** Whether it only asks if a Pair has Weight or has none. */
export const isSwitch = ({ key, low, high }: OrderField): boolean =>
  key === "weight" && low === 0 && high === 1;

/**
 * A pick is the place of the point that is being placed, or the goal of an order that asks for one
 * or has waypoints, and otherwise the new subject. The side's own pieces are goals only for an
 * order that the player chose, and that has no goal yet.
 */
export function planAfter(
  state: State,
  side: number,
  plan: (Plan & { form?: Form }) | undefined,
  target: Target,
): Plan {
  const { form } = plan ?? {};
  const place = placeOf(state, target);
  if (!plan || !form?.route || !place) return { subject: target };
  const { route, choice } = form;
  if (route.active !== null) return { ...plan, route: withPoint(route, route.active, place) };
  const isAimable = choice.order.to === undefined || (plan.route && route.points.length > 1);
  const isOwn = selectedPiece(target)?.side === side;
  if (!isAimable || (isOwn && (form.order || !plan.verb))) return { subject: target };
  const weight = Number(target.kind === "node");
  const changes = choice.fields.some(isSwitch) ? { weight } : plan.changes;
  const points = [...route.points.slice(0, -1), place];
  return { ...plan, changes, route: { points, active: null } };
}

/** A raid, aimed at first at the next side's Capitol or Start, with its goal ready to be moved. */
export function planRaid(state: State, side: number): Plan {
  const { nodes, sides } = state.ruleset;
  const { realms = [] } = state.position;
  const others = [...realms.slice(side + 1), ...realms.slice(0, side)];
  const site = others.find(({ capitol }) => capitol !== null)?.capitol;
  const subject = siteTarget(state, site ?? nodes.length + ((side + 1) % sides.length));
  return { subject, verb: "raid", placing: true };
}

/** TopoGo's part of the server's replies. See docs/http-api.md. */

import type { GameState, GameSummary } from "../shell/net/types";
import type { Space, Vec } from "./scene/types";

export interface Ruleset {
  name: string;
  level: number;
  clock: "basic" | "full";
  time_limit: number;
  space: Space;
  constants: { red: string };
  sides: { start: Vec; income: number; stock: number }[];
  nodes: { name: string; pos: Vec; value: number }[];
}

/** A Node's index or name, or a point. */
export type Place = number | string | Vec;

export interface Order {
  order: "send" | "cancel" | "stop" | "weigh" | "agree" | "move" | "build";
  to?: Place;
  via?: Place[];
  weight?: number;
  pair?: number;
  winner?: number;
}

export type PairId = readonly [side: number, pair: number];

export interface Pair {
  side: number;
  pair: number;
  status: "ordered" | "building" | "idle" | "moving" | "weighted";
  home: Vec;
  travel: Vec;
  weight: number;
  route: Vec[];
  until: number | null;
  standing: boolean;
  planned_weight: number;
}

export interface Cycle {
  pairs: PairId[];
  stones: Vec[];
  red: number;
  black: number;
}

export interface GameEvent {
  time: number;
  kind: string;
  side?: number;
  pair?: number;
  route?: Vec[];
  amount?: number;
  nodes?: number[];
  cycles?: Cycle[];
}

export type Keyframe = readonly [time: number, pos: Vec];

export interface Track {
  side: number;
  pair: number;
  home: Vec;
  built: number;
  weighted: number | null;
  destroyed: number | null;
  legs: [Keyframe, ...Keyframe[]][];
}

export interface Account {
  time: number;
  score: number;
  resource: number;
  income: number;
  nodes: number[];
}

export interface State extends GameState {
  ruleset: Ruleset;
  time: number;
  step: number;
  held: Order[][];
  position: { scores: number[]; resources: number[]; playing: number[]; pairs: Pair[] };
  events: GameEvent[];
  forecast: GameEvent[];
  tracks: Track[];
  accounts: [Account, ...Account[]][];
}

/** A Pair's side, Home and Travel stone. */
export type Edge = readonly [side: number, home: Vec, travel: Vec];

export interface Summary extends GameSummary {
  ruleset: Ruleset;
  summary: { time: number; scores: number[]; edges: Edge[] };
}

export interface Quote {
  cost: number;
  departs: number | null;
  arrives: number | null;
  in_time: boolean;
  safe: boolean;
  gains: number[];
}

export interface Preview extends Quote {
  pair: number | null;
  collapses: (GameEvent & { at: Vec | null })[];
}

import type { Order, State } from "../../types";

export interface Words {
  title: string;
  text: string;
}

/** One thing for the learner to do. The first stage that is not done is the one on show. */
export interface Stage extends Words {
  topic: string;
  /** The Node to point at, or a side for its Start. */
  at?: string | number;
  /** Where later stages build on it, this asks the position, so that a loss brings it back. */
  done(state: State): boolean;
  /** What is said once the order is given, until Time has done the rest. */
  wait?: Words & { given(state: State): boolean };
  /** The way back from a near miss. */
  advice?(state: State): string | false;
}

export interface Scenario {
  /** What the lobby says that it teaches. */
  promise: string;
  ruleset: { name: string; level: number };
  stages: Stage[];
  ending: Words;
  /** The Rival's orders now. Each must be legal, whatever the learner has done. */
  rival(state: State): Order[];
}

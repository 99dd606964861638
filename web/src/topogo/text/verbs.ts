/** What the page calls each of the server's verbs, and what it says of it. */

import { capital } from "../../shell/text";

const VERBS: Record<string, readonly [label: string, note?: string] | undefined> = {
  link: ["Link", "It joins the Node to your network, so that Red Edges carry its yield home."],
  detour: ["Detour", "The straight route would collapse, and this one would not."],
  defend: ["Defend", "The cheapest answer found. The rival may still change its plans."],
  cut: ["Cut", "It works unless the rival answers it."],
  close_raid: [
    "Close the raid",
    "Your Pairs in the cycle take Weight, so that the rival's collapse.",
  ],
  prepare_cut: ["Prepare a cut", "Once the Fleet is built, choose the target again, and Cut."],
  hint: ["Follow the hint", "This is what a strong bot would order now."],
  send: ["Send"],
  raid: ["Raid", "A Pair without Weight, sent to collapse others."],
  fly_here: ["Fly here"],
  ship_here: ["Ship here"],
  build: ["Build Pairs", "They wait at the Forge for orders."],
  build_fleet: ["Build Fleet", "A Fleet captures what it outweighs and touches."],
  build_forge: ["Build Forge", "A Forge builds Pairs, from the store where it stands."],
  ship: ["Ship", "Free over Red Edges. Otherwise it travels, and can be captured."],
  keep: ["Keep yield", "To build here, a store needs Resource of its own."],
  remit: ["Remit yield", "Red Edges carry all that is here to the Capitol."],
  move_capitol: ["Move Capitol", "It takes its store along, over your own Pairs."],
  move: ["Move", "Paid now, and takes no Weight on arrival."],
  stop: ["Stop", "The fare is not refunded."],
  weigh: ["Weigh", "In a collapse, a Pair counts as its lighter stone."],
  cancel: ["Cancel order", "What is paid for still happens."],
  abandon: ["Abandon", "What was paid is lost."],
  fly: ["Fly"],
  halt: ["Halt"],
  reinforce: ["Reinforce", "Only a heavier Fleet can capture it."],
  split: ["Split", "Squares add up: a Fleet of 5 makes a 3 and a 4."],
  combine: ["Combine", "Squares add up: a 3 and a 4 make a Fleet of 5."],
  cross: ["Cross", "It comes out at the Pair's other stone."],
  load: ["Load"],
  unload: ["Unload"],
  inform: ["Inform", "Information strengthens its Signals, and resists those of others."],
  broadcast: ["Broadcast", "It spreads everywhere, as the cube root of the Information."],
  narrowcast: ["Narrowcast", "It strikes one target, as the square root of the Information."],
  ally: ["Offer Alliance", "It begins when both have offered, and your stones meet theirs."],
  accept: ["Accept Alliance", "It begins when your stones meet theirs, and spreads from there."],
  withdraw: ["Withdraw offer"],
  break_alliance: ["Break Alliance", "The break spreads from your Capitol, like a Signal."],
  relay: ["Relay", "A Pair carries a Signal from one of its stones to the other."],
  counter: ["Counter", "A piece that resists a Signal shields those that it warns in time."],
  silence: ["Don't counter", "A piece that resists a Signal will warn no others."],
  agree: ["Name winner", "The game ends when every side names the same winner."],
};

export const verbLabel = (verb: string): string => VERBS[verb]?.[0] ?? capital(verb);

export const verbNote = (verb: string): string | undefined => VERBS[verb]?.[1];

/** Room on the screen for pieces that share a place. */

import { apart, heading, type Lens, type Pixel, type Seen, shifted } from "./lens";
import { distance, type Xyz } from "./vectors";

/** Something drawn, with its radius in pixels. */
interface Disc {
  seen: Seen;
  radius: number;
}

/** What is drawn just where it is, and has the others at its place round it. */
export interface Hub extends Disc {
  key: string;
  at: Xyz;
}

export interface Berth {
  seen: Seen;
  /** What it stands beside, unless it is drawn just where it is. */
  hub?: Hub;
}

/** In pixels: the steps in which room is looked for, outwards and round. */
const STEP = 3;
/** Pixels that a piece would rather go round than one pixel out. */
const DETOUR = 8;
/** No fan is wider than this, in pixels. Beyond it pieces lie on each other. */
const WIDEST = 120;

/** Seats pieces, first come first served. */
export class Fan {
  private readonly hubs: Hub[] = [];
  private readonly discs: Disc[] = [];

  constructor(private readonly lens: Lens) {}

  /** Adds something that never makes way. */
  fix(hub: Hub): void {
    this.hubs.push(hub);
    this.discs.push(hub);
  }

  /** A piece that must make way stands as nearly as it can in the direction that it `faces`. */
  seat(piece: Hub, faces: Pixel): Berth {
    const pixel = this.lens.pixel(piece.seen.depth);
    const away = (hub: Hub) => distance(hub.at, piece.at) / pixel;
    const [hub] = this.hubs
      .filter((each) => away(each) < each.radius + piece.radius / 2)
      .sort((a, b) => away(a) - away(b));
    if (!hub) this.hubs.push(piece);
    const way = hub && away(hub) > 1 ? heading(hub.seen, piece.seen) : faces;
    const seen = hub
      ? { ...this.beside(hub, piece.radius, way), scale: piece.seen.scale }
      : piece.seen;
    this.discs.push({ seen, radius: piece.radius });
    return { seen, ...(hub && { hub }) };
  }

  private beside(hub: Hub, radius: number, way: Pixel): Seen {
    const near = this.discs.filter(({ seen }) => apart(seen, hub.seen) < WIDEST + 2 * radius);
    const isFree = (at: Pixel) =>
      near.every(({ seen, radius: other }) => apart(seen, at) > other + radius - 0.01);
    const [inner, angle] = [hub.radius + radius, Math.atan2(way.y, way.x)];
    let best = shifted(hub.seen, way, inner);
    let least = Number.POSITIVE_INFINITY;
    for (let out = 0; inner + out < WIDEST && out * DETOUR < least; out += STEP) {
      const ring = inner + out;
      for (let round = 0; round <= Math.PI * ring && out * DETOUR + round < least; round += STEP) {
        const free = [angle + round / ring, angle - round / ring]
          .map((turn) => shifted(hub.seen, { x: Math.cos(turn), y: Math.sin(turn) }, ring))
          .find(isFree);
        if (free) [best, least] = [free, out * DETOUR + round];
      }
    }
    return best;
  }
}

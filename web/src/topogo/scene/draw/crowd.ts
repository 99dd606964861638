import type { Pixel } from "../lens";

/** A rectangle on the screen, by its centre. */
export interface Box extends Pixel {
  width: number;
  height: number;
}

const STEPS = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [0.7, -0.9],
  [-0.7, -0.9],
  [0.7, 0.9],
  [-0.7, 0.9],
] as const;

const overlap = (a: Box, b: Box): boolean =>
  Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height;

/** Finds room for labels, first come first served. */
export class Crowd {
  private readonly labels: Box[] = [];

  constructor(
    private readonly screen: { width: number; height: number },
    private readonly pieces: readonly Box[],
  ) {}

  /**
   * A free place for a box, `gap` pixels from where it is, or just there if `gap` is 0. One that
   * `insists` may cover pieces, and at worst other labels.
   */
  seat(box: Box, gap: number, insists: boolean): Box | undefined {
    const beside = ([dx, dy]: readonly [number, number]) => ({
      ...box,
      x: box.x + dx * gap + (Math.sign(dx) * box.width) / 2,
      y: box.y + dy * gap + (Math.sign(dy) * box.height) / 2,
    });
    const places = (gap ? STEPS.map(beside) : [box]).map((place) => this.onScreen(place));
    const clearOf = (boxes: readonly Box[]) => (place: Box) =>
      !boxes.some((other) => overlap(place, other));
    const [unlabelled, bare] = [clearOf(this.labels), clearOf(this.pieces)];
    const free = places.find((place) => unlabelled(place) && bare(place));
    const seat = free ?? (insists ? (places.find(unlabelled) ?? places[0]) : undefined);
    if (seat) this.labels.push(seat);
    return seat;
  }

  private onScreen(box: Box): Box {
    const within = (at: number, length: number, room: number) =>
      Math.max(length / 2, Math.min(at, room - length / 2));
    box.x = within(box.x, box.width, this.screen.width);
    box.y = within(box.y, box.height, this.screen.height);
    return box;
  }
}

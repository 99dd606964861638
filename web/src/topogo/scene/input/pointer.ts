import type { Vec } from "../../geometry/types";
import { type Pixel, type Projection, pixelsApart } from "../camera/projection";
import type { Chart } from "../chart";
import type { BoardViewProps } from "../picture";
import { type Pickable, pickableAt, pointAt } from "./picking";

/** In pixels: how far a press may wander and be a click, miss and pick, and miss and snap. */
const MOUSE = { wander: 5, pick: 10, snap: 5 };
const FINGER = { wander: 10, pick: 22, snap: 10 };
const HANDLE = 17;

/** What the pointer needs of the board. */
export interface Surface {
  canvas: HTMLCanvasElement;
  props: BoardViewProps;
  chart: Chart;
  drawn: { screen: Projection; pickables: Pickable[] } | null;
  redraw(): void;
}

interface Press {
  id: number;
  from: Pixel;
  wandered: boolean;
  /** Where the draft's active point was, if the press took hold of it. */
  held: Vec | undefined;
}

const tolerance = (event: PointerEvent) => (event.pointerType === "mouse" ? MOUSE : FINGER);

/** Clicks, hovering, and drags of the draft's active point. Other drags are the camera's. */
export class Pointer {
  private press: Press | null = null;
  private mouse: Pixel | null = null;

  constructor(
    private readonly surface: Surface,
    host: HTMLElement,
    signal: AbortSignal,
  ) {
    // Capturing lets it keep a press from the camera's controls, which listen on the canvas.
    const options = { signal, capture: true };
    host.addEventListener("pointerdown", (event) => this.down(event), options);
    host.addEventListener("pointermove", (event) => this.move(event), options);
    host.addEventListener("pointerup", (event) => this.up(event), options);
    host.addEventListener("pointercancel", () => this.leave(true), options);
    host.addEventListener("pointerleave", () => this.leave(false), { signal });
  }

  /** What a click would do now: take a pickable, or place a point at `aim`. */
  hover(): { pickable?: Pickable | undefined; aim?: Vec | undefined; cursor: string } {
    const { mouse, press } = this;
    if (press?.wandered) return { cursor: "grabbing" };
    if (!mouse) return { cursor: "" };
    if (this.handleAt(mouse, MOUSE.snap)) return { cursor: "move" };
    const { placing } = this.surface.props;
    const pickable = this.pickableAt(mouse, placing ? MOUSE.snap : MOUSE.pick);
    if (pickable || !placing) return { pickable, cursor: pickable ? "pointer" : "" };
    return { aim: this.pointAt(mouse), cursor: "crosshair" };
  }

  private down(event: PointerEvent): void {
    if (!event.isPrimary || event.button !== 0) {
      // A second finger makes it a pinch, unless the first is holding a point.
      if (this.press?.held) event.stopPropagation();
      else this.press = null;
      return;
    }
    const from = this.pixel(event);
    const held = this.handleAt(from, tolerance(event).snap);
    this.press = { id: event.pointerId, from, wandered: false, held };
    if (!held) return;
    event.stopPropagation();
    this.surface.canvas.setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent): void {
    const at = this.pixel(event);
    const { press } = this;
    if (press?.id === event.pointerId) {
      press.wandered ||= pixelsApart(press.from, at) > tolerance(event).wander;
      if (press.held && press.wandered) this.place(event, press.held);
    }
    const before = this.hover();
    this.mouse = event.pointerType === "touch" || event.buttons ? null : at;
    const after = this.hover();
    if (after.aim || after.pickable !== before.pickable || after.cursor !== before.cursor) {
      this.surface.redraw();
    }
  }

  private up(event: PointerEvent): void {
    const { press, surface } = this;
    if (press?.id !== event.pointerId) return;
    this.press = null;
    surface.redraw();
    if (press.wandered) return;
    const pickable = this.pickableAt(press.from, tolerance(event).pick);
    if (surface.props.placing) this.place(event);
    else if (pickable) surface.props.onPick(pickable.target);
  }

  private leave(cancelled: boolean): void {
    if (cancelled) this.press = null;
    this.mouse = null;
    this.surface.redraw();
  }

  private place(event: PointerEvent, held?: Vec): void {
    const at = this.pixel(event);
    const { placing, free, onPick, onPlace } = this.surface.props;
    const pickable = free && held ? undefined : this.pickableAt(at, tolerance(event).snap);
    const point = pickable?.pos ?? this.pointAt(at, held);
    if (free && pickable) onPick(pickable.target);
    else if (point && placing) onPlace(point, pickable?.target ?? null);
  }

  private pixel({ clientX, clientY }: PointerEvent): Pixel {
    const { left, top } = this.surface.canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  private pickableAt(at: Pixel, slack: number): Pickable | undefined {
    return pickableAt(this.surface.drawn?.pickables ?? [], at, slack);
  }

  private pointAt(at: Pixel, held?: Vec): Vec | undefined {
    const { drawn, props, chart } = this.surface;
    const { draft } = props.picture;
    const anchor = held ?? this.active() ?? draft?.points.at(-1) ?? chart.middle;
    return drawn ? pointAt(drawn.screen, chart, at, anchor) : undefined;
  }

  private active(): Vec | undefined {
    const { draft } = this.surface.props.picture;
    return draft?.points[draft.active ?? -1];
  }

  private handleAt(at: Pixel, slack: number): Vec | undefined {
    const { drawn, props, chart } = this.surface;
    const point = this.active();
    const seen = point && props.placing ? drawn?.screen.project(chart.place(point)) : undefined;
    return seen?.scale && pixelsApart(seen, at) <= HANDLE * seen.scale + slack ? point : undefined;
  }
}

import { LinearSRGBColorSpace, WebGLRenderer } from "three";
import { geometryOf } from "../geometry";
import { type Chart, chartOf, type Upright } from "./chart";
import { Kit } from "./draw/kit";
import { Fan } from "./fan";
import { LAYERS } from "./layers";
import type { Frame } from "./layers/frame";
import { Lens } from "./lens";
import { type Palette, readPalette, watchTheme } from "./palette";
import { keyOf, type Spot } from "./picking";
import { Pointer, type Surface } from "./pointer";
import { Rig } from "./rig";
import type { BoardViewProps, Picture } from "./types";
import type { View } from "./views";

export interface StageEvents {
  /** The camera went to a preset, or left it. */
  onView: (view: View | null) => void;
  /** The browser took the graphics context away, or gave it back. */
  onLost: (lost: boolean) => void;
  /** The keyboard's cursor came to something. */
  onPoint: (text: string) => void;
}

const layout = ({ space, starts }: Picture): string =>
  JSON.stringify([space, starts.map(({ pos }) => pos)]);

function charted({ space, starts, nodes }: Picture, upright: Upright): Chart {
  const sites = [...starts, ...nodes].map(({ pos }) => pos);
  return chartOf(space, sites, upright);
}

/** The canvas, drawn at most once an animation frame and only when something has changed. */
export class Stage implements Surface {
  readonly rig: Rig;
  drawn: Frame | null = null;
  private readonly renderer: WebGLRenderer;
  private readonly kit: Kit;
  private readonly pointer: Pointer;
  private readonly listeners = new AbortController();
  private readonly resizes = new ResizeObserver(() => this.draw());
  private palette: Palette | null = null;
  private request = 0;
  /** The key of the spot that the keyboard's cursor is on. */
  private cursor: string | undefined;
  private readonly onPoint: StageEvents["onPoint"];
  private upright: Upright = "w";

  /** Returns null if the browser has no WebGL. */
  static open(host: HTMLElement, props: BoardViewProps, events: StageEvents): Stage | null {
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
    return context && new Stage(host, canvas, context, props, events);
  }

  private constructor(
    private readonly host: HTMLElement,
    readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    public props: BoardViewProps,
    { onView, onLost, onPoint }: StageEvents,
  ) {
    const { signal } = this.listeners;
    this.onPoint = onPoint;
    host.append(canvas);
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.kit = new Kit(host);
    this.rig = new Rig(canvas, charted(props.picture, this.upright), this.redraw, onView);
    this.rig.frame(this.chart, props.picture);
    this.pointer = new Pointer(this, host, signal);
    this.resizes.observe(host);
    const repaint = () => {
      this.palette = null;
      this.redraw();
    };
    watchTheme(repaint, signal);
    for (const type of ["blur", "pointerdown"]) {
      host.addEventListener(type, () => this.point(() => undefined), { signal });
    }
    canvas.addEventListener("webglcontextlost", () => onLost(true), { signal });
    canvas.addEventListener("webglcontextrestored", () => onLost(false), { signal });
    canvas.addEventListener("webglcontextrestored", repaint, { signal });
  }

  get chart(): Chart {
    return this.rig.chart;
  }

  update(props: BoardViewProps, upright: Upright): void {
    const { picture, placing } = this.props;
    this.props = props;
    if (layout(props.picture) !== layout(picture) || upright !== this.upright) {
      this.upright = upright;
      this.rig.frame(charted(props.picture, upright), props.picture);
    }
    if (props.picture !== picture || props.placing !== placing) this.redraw();
  }

  show(view: View): void {
    this.rig.show(view, this.props.picture);
  }

  /** What the keyboard's cursor is on. */
  get pointed(): Spot | undefined {
    return this.drawn?.spots.find(({ target }) => keyOf(target) === this.cursor);
  }

  point(move: (spots: Spot[], from: Spot | undefined) => Spot | undefined): void {
    const spot = move(this.drawn?.spots ?? [], this.pointed);
    this.cursor = spot && keyOf(spot.target);
    this.onPoint(spot?.text() ?? "");
    if (spot && !this.drawn?.lens.shows(spot.seen)) this.show("overview");
    this.redraw();
  }

  /** Does what a click on the keyboard's cursor would. */
  choose(): void {
    const { pointed, props } = this;
    if (pointed && props.placing) props.onPlace(pointed.pos, pointed.target, false);
    else if (pointed) props.onPick(pointed.target);
  }

  readonly redraw = (): void => {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.rig.advance();
      this.draw();
    });
  };

  dispose(): void {
    cancelAnimationFrame(this.request);
    this.listeners.abort();
    this.resizes.disconnect();
    this.rig.controls.dispose();
    this.kit.dispose();
    this.renderer.dispose();
    // Browsers allow few contexts, and are slow to collect one that is merely dropped.
    if (!this.renderer.getContext().isContextLost()) this.renderer.forceContextLoss();
    this.canvas.remove();
  }

  private draw(): void {
    const { clientWidth: width, clientHeight: height } = this.host;
    if (!width || !height) return;
    const { rig, kit, chart } = this;
    const { picture } = this.props;
    this.resize(width, height);
    this.palette ??= readPalette(this.host);
    const { spot, aim = null, cursor } = this.pointer.hover();
    const lens = new Lens(rig.camera, width, height, chart.size);
    const hovered = this.cursor ?? (spot && keyOf(spot.target));
    const board = { picture, chart, geometry: geometryOf(picture.space), fan: new Fan(lens) };
    const frame: Frame = { ...board, kit, lens, palette: this.palette, hovered, aim, spots: [] };
    for (const layer of LAYERS) layer(frame);
    kit.flush(lens, this.palette);
    this.renderer.render(kit.scene, rig.camera);
    this.canvas.style.cursor = cursor;
    this.drawn = frame;
  }

  private resize(width: number, height: number): void {
    const { rig, renderer } = this;
    const ratio = Math.min(devicePixelRatio, 2);
    if (width === rig.width && height === rig.height && ratio === renderer.getPixelRatio()) return;
    renderer.setDrawingBufferSize(width, height, ratio);
    rig.resize(width, height, this.props.picture);
  }
}

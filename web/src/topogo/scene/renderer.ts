import { LinearSRGBColorSpace, WebGLRenderer } from "three";
import { geometryOf } from "../geometry";
import { CameraControls } from "./camera/controls";
import { Projection } from "./camera/projection";
import type { View } from "./camera/views";
import { type Chart, chartOf, type Upright } from "./chart";
import { Batches } from "./draw/batches";
import { PieceLayout } from "./draw/pieceLayout";
import { keyOf, type Pickable } from "./input/picking";
import { Pointer, type Surface } from "./input/pointer";
import { LAYERS } from "./layers";
import type { Frame } from "./layers/frame";
import { type Palette, readPalette, watchTheme } from "./palette";
import type { BoardViewProps, Picture } from "./picture";

export interface RendererEvents {
  /** The camera went to a preset, or left it. */
  onView: (view: View | null) => void;
  /** The browser took the graphics context away, or gave it back. */
  onLost: (lost: boolean) => void;
  /** The keyboard's cursor came to something. */
  onPoint: (text: string) => void;
}

const layoutKey = ({ space, starts }: Picture): string => JSON.stringify([space, starts.length]);

function charted({ space, starts, nodes }: Picture, upright: Upright): Chart {
  const sites = [...starts, ...nodes].map(({ pos }) => pos);
  return chartOf(space, sites, upright);
}

/** The canvas, drawn at most once an animation frame and only when something has changed. */
export class Renderer implements Surface {
  readonly cameraControls: CameraControls;
  drawn: Frame | null = null;
  private readonly webgl: WebGLRenderer;
  private readonly draw: Batches;
  private readonly pointer: Pointer;
  private readonly listeners = new AbortController();
  private readonly resizes = new ResizeObserver(() => this.render());
  private palette: Palette | null = null;
  private request = 0;
  /** The key of the pickable that the keyboard's cursor is on. */
  private cursor: string | undefined;
  private readonly onPoint: RendererEvents["onPoint"];
  private upright: Upright = "w";

  /** Returns null if the browser has no WebGL. */
  static open(host: HTMLElement, props: BoardViewProps, events: RendererEvents): Renderer | null {
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
    return context && new Renderer(host, canvas, context, props, events);
  }

  private constructor(
    private readonly host: HTMLElement,
    readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    public props: BoardViewProps,
    { onView, onLost, onPoint }: RendererEvents,
  ) {
    const { signal } = this.listeners;
    this.onPoint = onPoint;
    host.append(canvas);
    this.webgl = new WebGLRenderer({ canvas, context });
    this.webgl.outputColorSpace = LinearSRGBColorSpace;
    this.draw = new Batches(host);
    this.cameraControls = new CameraControls(
      canvas,
      charted(props.picture, this.upright),
      this.redraw,
      onView,
    );
    this.cameraControls.frame(this.chart, props.picture);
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
    return this.cameraControls.chart;
  }

  update(props: BoardViewProps, upright: Upright): void {
    const { picture, placing } = this.props;
    this.props = props;
    if (layoutKey(props.picture) !== layoutKey(picture) || upright !== this.upright) {
      this.upright = upright;
      this.cameraControls.frame(charted(props.picture, upright), props.picture);
    }
    if (props.picture !== picture || props.placing !== placing) this.redraw();
  }

  show(view: View): void {
    this.cameraControls.show(view, this.props.picture);
  }

  /** What the keyboard's cursor is on. */
  get pointed(): Pickable | undefined {
    return this.drawn?.pickables.find(({ target }) => keyOf(target) === this.cursor);
  }

  point(move: (pickables: Pickable[], from: Pickable | undefined) => Pickable | undefined): void {
    const pickable = move(this.drawn?.pickables ?? [], this.pointed);
    this.cursor = pickable && keyOf(pickable.target);
    this.onPoint(pickable?.text() ?? "");
    if (pickable && !this.drawn?.screen.shows(pickable.seen)) this.show("overview");
    this.redraw();
  }

  /** Does what a click on the keyboard's cursor would. */
  choose(): void {
    const { pointed, props } = this;
    if (pointed && props.placing && !props.free) props.onPlace(pointed.pos, pointed.target);
    else if (pointed) props.onPick(pointed.target);
  }

  readonly redraw = (): void => {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.cameraControls.advance();
      this.render();
    });
  };

  dispose(): void {
    cancelAnimationFrame(this.request);
    this.listeners.abort();
    this.resizes.disconnect();
    this.cameraControls.controls.dispose();
    this.draw.dispose();
    this.webgl.dispose();
    // Browsers allow few contexts, and are slow to collect one that is merely dropped.
    if (!this.webgl.getContext().isContextLost()) this.webgl.forceContextLoss();
    this.canvas.remove();
  }

  private render(): void {
    const { clientWidth: width, clientHeight: height } = this.host;
    if (!width || !height) return;
    const { cameraControls, draw, chart } = this;
    const { picture } = this.props;
    this.resize(width, height);
    this.palette ??= readPalette(this.host);
    const { pickable, aim = null, cursor } = this.pointer.hover();
    const screen = new Projection(cameraControls.camera, width, height, chart.size);
    const hovered = this.cursor ?? (pickable && keyOf(pickable.target));
    const board = {
      picture,
      chart,
      geometry: geometryOf(picture.space),
      layout: new PieceLayout(screen),
    };
    const frame: Frame = {
      ...board,
      draw,
      screen,
      palette: this.palette,
      hovered,
      aim,
      pickables: [],
    };
    for (const layer of LAYERS) layer(frame);
    draw.flush(screen, this.palette);
    this.webgl.render(draw.scene, cameraControls.camera);
    this.canvas.style.cursor = cursor;
    this.drawn = frame;
  }

  private resize(width: number, height: number): void {
    const { cameraControls, webgl } = this;
    const ratio = Math.min(devicePixelRatio, 2);
    if (
      width === cameraControls.width &&
      height === cameraControls.height &&
      ratio === webgl.getPixelRatio()
    )
      return;
    webgl.setDrawingBufferSize(width, height, ratio);
    cameraControls.resize(width, height, this.props.picture);
  }
}

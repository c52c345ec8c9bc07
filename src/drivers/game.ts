import type { Camera, Object3D, Scene, Vector3 } from 'three'
// oxlint-disable-next-line no-restricted-imports -- Only its type, for a hook that plays as a beat does.
import type { Play } from '../session/play.ts'
import type { Controls, Input } from './controls.ts'
import type { Log, LogEvent } from './log.ts'
import type { Poses, Readings } from './debug-surface.ts'
import type { Span } from './span.ts'
import type { Id, Match, Point, Spot, Target } from './target.ts'

/** Give exactly one of `page` and `start`. Write `start` or `handle` first: the other hooks take their type from it. */
export interface GameDefinition<Handle = unknown> {
  /** The game's own HTML page, from the Vite root (or from the build's folder). May carry a query. */
  page?: string
  /** For a game that is a library: mounts it on an empty page and starts its frame loop. Returns `game.handle`. */
  start?: (container: HTMLElement) => Handle | Promise<Handle>
  /** For a page: finds the game's own long-lived object (its engine, its store). Called once, when loads have ended. */
  handle?: (game: Game) => Handle | Promise<Handle>
  controls?: Controls
  /** What walks. Default: the camera. */
  body?: Target
  /** Ids for a scene that has none. */
  names?: Record<string, Match>
  /** What is drawn but blocks neither sight nor routes: a highlight box, a grid. */
  ignore?: Match
  /** Routes keep off these, their children and their instances. */
  hazards?: Id | Match
  /** Routes may climb these, by walking into them. */
  ladders?: Id | Match
  /** Boot ticks until this holds. Default: a scene has been rendered. */
  ready?: (game: Game<Handle>) => unknown
  /** The game takes input again. Actions wait for it before and after they act. */
  settled?: (game: Game<Handle>) => unknown
  /** The game's own way to jump to a place, behind `game.goTo`. */
  goTo?: (game: Game<Handle>, place: Id | Point) => unknown
  /** Gets back into a game that has paused itself under a disturbance. Default: a click on its menu, or on the canvas. */
  resume?: (play: Play<Handle>) => unknown
  /** The player has lost fairly, so the explorer reports no soft lock. It is asked on each tick of a stray. */
  lost?: (game: Game<Handle>) => unknown
  /** Forwards the game's own events into `game.log`. Sounds are logged without it, as `sound` with the file as `itemId`. */
  events?: (game: Game<Handle>, emit: (event: LogEvent) => void) => void
  /**
   * Local content, one build in each subfolder of `dir` that `detect` accepts. The playthrough runs once a build.
   * `page` is found in the build's folder, unless `mount` gives a URL path at which to serve the build to the repo's page.
   */
  content?: { dir: string; mount?: string; detect?: (dir: string) => boolean }
  /** One build only, as PLAYTHROUGH_BUILD also picks. No match fails, and lists the builds found. */
  build?: string
  /** `localStorage` at boot: a save, or settings. */
  storage?: Record<string, string>
  /** Answers, by URL prefix, for requests that leave the page's origin. Any other fails as it would offline. */
  routes?: Record<string, (request: Request) => Response | Promise<Response>>
  /** Import-map specifier to installed package, where the CDN's URL does not name the package itself. */
  imports?: Record<string, string>
  /** Boxes by selector, where the page's own styles do not settle them. */
  layout?: Record<string, { x: number; y: number; width: number; height: number }>
  /** Uncaught errors of the game that do not fail the beat. A string is a substring. */
  allowErrors?: (string | RegExp)[]
  /** Reading pixels back from the GPU gives zeros, and not an error. For a game that only decorates with them. */
  readPixels?: 'blank'
  /** Default 1. PLAYTHROUGH_SEED overrides it. */
  seed?: number | string
  /** Default 60. PLAYTHROUGH_FPS overrides it. */
  fps?: number
  /** The page is on a phone: a touch screen and no mouse, by every feature test. `player.click` then taps. */
  touch?: boolean
  /** Default 1280 by 720, or 390 by 844 with `touch`. */
  viewport?: { width: number; height: number }
  /** `devicePixelRatio`. Default 1. */
  pixelRatio?: number
  /** Inputs name keys by their places, and this gives their `key` and `keyCode`. Default 'qwerty'. */
  keyboardLayout?: 'qwerty' | 'azerty'
  locale?: string
}

/** The raw drivers. */
export interface Game<Handle = unknown> {
  readonly window: Window & typeof globalThis & Record<string, any>
  readonly document: Document
  /** The scene and camera that show the world, not those of a post-processing, weapon or HUD pass. */
  readonly scene: Scene
  readonly camera: Camera
  readonly handle: Handle
  readonly build: { name: string; dir: string } | undefined
  readonly frame: number
  /** Game seconds since boot began. */
  readonly time: number
  readonly log: Log

  /** A number counts ticks. */
  tick(span?: number | Span): Promise<void>
  /** Resolves with the first truthy value, and throws at the cap (default '10s'). */
  tickUntil<T>(
    condition: () => T,
    options?: { cap?: Span; label?: string },
  ): Promise<Exclude<T, false | 0 | '' | null | undefined>>
  /** Puts the crosshair or cursor on a visible part of the target, through the mouse or the turn keys. */
  aim(target: Target, options?: { cap?: Span }): Promise<void>

  /** `goTo`, `pose` and `shortcut` go past the input path. The report marks each beat that takes one. */
  goTo(place: Id | Point): Promise<void>
  /** `game.pose.setPhase('run')` is `engine.apply((state) => engine.debug.setPhase(state, 'run'))`. */
  readonly pose: Poses<Handle>
  shortcut<T>(label: string, change: () => T): T
  /** `game.read.progress()` is `engine.debug.progress(engine.state)`. */
  readonly read: Readings<Handle>

  readonly keyboard: {
    down(code: Input): void
    up(code: Input): void
    press(code: Input, options?: { hold?: Span }): Promise<void>
    type(text: string): Promise<void>
  }
  readonly mouse: {
    moveBy(dx: number, dy: number): void
    moveTo(x: number, y: number): void
    down(button?: Input): void
    up(button?: Input): void
    click(button?: Input, options?: { hold?: Span }): Promise<void>
    wheel(deltaY: number): void
  }
  /** With `touch: true`. Positions are in CSS pixels, and `finger` is the touch's `identifier`. */
  readonly touch: {
    down(finger: number, x: number, y: number): void
    move(finger: number, x: number, y: number): void
    up(finger: number): void
    tap(x: number, y: number): Promise<void>
    /** It takes '200ms' by default. */
    swipe(from: readonly [number, number], to: readonly [number, number], options?: { over?: Span }): Promise<void>
  }
  /** A standard-mapping pad, connected at its first use. */
  readonly gamepad: {
    stick(side: 'left' | 'right', x: number, y: number): void
    button(index: number, value: number): void
  }
  /** What a browser does to a page unasked. The time counts against no cap. Getting back into the game is up to the test. */
  readonly browser: {
    /** The window loses the focus and the pointer lock, and held keys come up unseen. Default '1s'. */
    blur(span?: Span): Promise<void>
    /** As `blur`, and the tab is hidden: it has no frames, and its timers are throttled. Default '30s'. */
    hide(span?: Span): Promise<void>
    /** One frame takes this long. Default '500ms'. */
    stall(span?: Span): Promise<void>
    /** In CSS pixels. */
    resize(width: number, height: number): Promise<void>
    /** Every WebGL context is lost, and then restored if the game allows it. Default '1s'. */
    loseContext(span?: Span): Promise<void>
  }

  find(target: Target): Object3D
  findAll(target: Target): Object3D[]
  /** Each match, and each instance of an instanced one, nearest first. */
  spots(target: Target, options?: { reach?: number; inSight?: boolean }): Spot[]
  /** The world position of a target, or of the body. */
  positionOf(target?: Target): Vector3
  /** Of a target, or of the body, in units a second. It takes no tick, so a guard may call it. */
  velocityOf(target?: Target): Vector3
  /** From the body, along the ground plane. */
  distanceTo(target: Target): number
  /** Whether any part of the target shows through the camera now. */
  canSee(target: Target): boolean
  /** An element's text, for reading a HUD. */
  text(selector: string): string
  /** What can be targeted: objects grouped by name, file, shape and colour; what moves; buttons; HUD text. A filter keeps the lines that have it. */
  describe(filter?: string | RegExp): string
  /** The running game's own instance of a module that it loaded, by its path from the Vite root. */
  import<Module = any>(path: string): Promise<Module>
  /** The scene's state and the random stream's position. Equal runs give equal hashes. */
  hash(): string
  /** The first four are counted over what is visible. The rest are what the game has not disposed of, removed or cleared. */
  metrics(): Record<
    'objects' | 'meshes' | 'triangles' | 'lights' | 'geometries' | 'textures' | 'listeners' | 'timers',
    number
  >
  /** A PNG, drawn without a GPU. */
  picture(options?: { width?: number; height?: number; view?: 'camera' | 'map' | Camera }): Promise<Uint8Array>
  /** `localStorage` as it stands: a save for a later boot. The seed is not in it. */
  storage(): Record<string, string>
  /** Loads the page again, keeping its storage. */
  reload(): Promise<void>
  close(): Promise<void>
}

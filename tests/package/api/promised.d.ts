// The names that the package has promised. It may add to them and sharpen them, but code written against these compiles.

declare module 'promised/plugin' {
  import type { Plugin } from 'vitest/config'

  /**
   * Adds two projects that a bare `vitest` leaves out. `playthrough` runs the `*.playthrough.{ts,js}` files under
   * `dir` (default playthroughs/) except its local/; `playthrough-local` runs local/, whose content is not in the repo.
   */
  export function playthroughs(options?: { dir?: string; outputDir?: string }): Plugin[]
}

declare module 'promised' {
  import type { Camera, Object3D, Scene, Vector3 } from 'three'

  /** Game time, rounded up to whole ticks. One tick is one animation frame. */
  export type Span = `${number}s` | `${number}ms` | { ticks: number }
  export type Point = { x: number; y: number; z: number } | readonly [number, number, number]
  /** An object's `name` or `userData.id`, or a key of the definition's `names`. Never `Object3D.id`. */
  export type Id = string | number
  export type Match = (object: Object3D) => unknown
  /** An object, or one instance of it, held by its position: games renumber instances. */
  export interface Spot {
    object: Object3D
    instance?: number
    position: Vector3
    face?: Point
  }
  /** One object or place. Several matches are an error that lists them: narrow it, or use `nearest`. */
  export type Target = Id | Point | Object3D | Match | Spot | { nearest: Id | Match }
  /** A `KeyboardEvent.code`, or 'MouseLeft', 'MouseMiddle', 'MouseRight'. Anything else is an error. */
  export type Input = string

  export type DragEnd = Target | { selector: string }
  export interface TapVerb extends Pick<Verb, 'hold' | 'reach'> {
    tap: string
  }

  export interface Verb {
    input: Input
    /** How long the input stays down. At least one tick. */
    hold?: Span
    /** The player first walks to within this distance of the target. `Infinity` acts from where it stands. */
    reach?: number
    /** A button to click before the target, as in a verb panel. A CSS selector. */
    select?: string
  }

  /**
   * Defaults: pointer lock, WASD, Shift, Space; use MouseLeft, grab KeyE, throw KeyG, pour KeyV, kick KeyK.
   * Sensitivity, inversion, speed and the direction of each key are measured in play, never configured.
   */
  export interface Controls {
    /** How the player points: a captured mouse, a drag, a free cursor, or the turn keys. */
    look?: 'pointer-lock' | 'drag' | 'cursor' | 'turn'
    move?:
      | 'click'
      | { forward?: Input; back?: Input; left: Input; right: Input; run?: Input; jump?: Input }
      | { forward: Input; back?: Input; turnLeft: Input; turnRight: Input; run?: Input; jump?: Input }
      | { forward: Input; back?: Input; left: Input; right: Input; up: Input; down: Input }
      | { turnLeft: Input; turnRight: Input; pitchUp: Input; pitchDown: Input; forward?: Input; back?: Input }
      | { stick: string }
    /** What the body fits through, steps over and jumps onto, in world units. Default: from its height. */
    walk?: { radius?: number; step?: number; jump?: number }
    verbs?: Record<string, Input | Verb | TapVerb>
    /** Hotbar keys by item, or a panel that shows some slots at a time. */
    inventory?: { keys: Record<Id, Input> } | { slot: (item: Id) => string; previous?: string; next?: string }
    /** The selector of a dialogue option. */
    answer?: (option: Id) => string
  }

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
    readPixels?: 'blank'
    /** Default 1. PLAYTHROUGH_SEED overrides it. */
    seed?: number | string
    /** Default 60. PLAYTHROUGH_FPS overrides it. */
    fps?: number
    touch?: boolean
    viewport?: { width: number; height: number }
    locale?: string
    /** Default 1. */
    pixelRatio?: number
    keyboardLayout?: 'qwerty' | 'azerty'
    /** Gets back into the game after it has paused itself. */
    resume?: (play: Play<Handle>) => unknown
    /** The player has lost fairly, so the explorer reports no soft lock. */
    lost?: (game: Game<Handle>) => unknown
  }
  export function defineGame<Handle = unknown>(definition: GameDefinition<Handle>): GameDefinition<Handle>

  /** An engine whose game returned `[state, debug]`. Each operation of `debug` takes the state first. */
  export interface DebugEngine {
    readonly state: unknown
    readonly debug: unknown
    apply(transition: (state: any) => any): unknown
  }
  export type Readings<H> = 0 extends 1 & H
    ? any
    : H extends DebugEngine
      ? {
          [K in keyof H['debug']]: H['debug'][K] extends (state: any, ...args: infer A) => infer R
            ? (...args: A) => R
            : never
        }
      : unknown
  export type Poses<H> = 0 extends 1 & H
    ? any
    : H extends DebugEngine
      ? {
          [
            K in keyof H['debug'] as H['debug'][K] extends (...args: any) => H['state'] ? K : never
          ]: H['debug'][K] extends (state: any, ...args: infer A) => unknown ? (...args: A) => void : never
        }
      : unknown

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
    readonly touch: {
      down(finger: number, x: number, y: number): void
      move(finger: number, x: number, y: number): void
      up(finger: number): void
      tap(x: number, y: number): Promise<void>
      swipe(from: readonly [number, number], to: readonly [number, number], options?: { over?: Span }): Promise<void>
    }
    readonly mouse: {
      moveBy(dx: number, dy: number): void
      moveTo(x: number, y: number): void
      down(button?: Input): void
      up(button?: Input): void
      click(button?: Input, options?: { hold?: Span }): Promise<void>
      wheel(deltaY: number): void
    }
    /** A standard-mapping pad, connected at its first use. */
    readonly gamepad: {
      stick(side: 'left' | 'right', x: number, y: number): void
      button(index: number, value: number): void
    }

    find(target: Target): Object3D
    findAll(target: Target): Object3D[]
    /** Each match, and each instance of an instanced one, nearest first. */
    spots(target: Target, options?: { reach?: number; inSight?: boolean }): Spot[]
    /** The world position of a target, or of the body. */
    positionOf(target?: Target): Vector3
    /** From the body, along the ground plane. */
    distanceTo(target: Target): number
    /** An element's text, for reading a HUD. */
    text(selector: string): string
    /** What can be targeted: objects grouped by name, file, shape and colour; what moves; buttons; HUD text. */
    describe(filter?: string | RegExp): string
    velocityOf(target?: Target): Vector3
    canSee(target: Target): boolean
    /** The running game's own instance of a module that it loaded, by its path from the Vite root. */
    import<Module = any>(path: string): Promise<Module>
    /** The scene's state and the random stream's position. Equal runs give equal hashes. */
    hash(): string
    /** Counted from the scene, over what is visible. */
    metrics(): Record<
      'objects' | 'meshes' | 'triangles' | 'lights' | 'geometries' | 'textures' | 'listeners' | 'timers',
      number
    >
    /** What a browser does to a page unasked. The timed disturbances are made of these. */
    readonly browser: {
      blur(span?: Span): Promise<void>
      hide(span?: Span): Promise<void>
      stall(span?: Span): Promise<void>
      resize(width: number, height: number): Promise<void>
      loseContext(span?: Span): Promise<void>
    }
    /** A PNG, drawn without a GPU. */
    picture(options?: { width?: number; height?: number; view?: 'camera' | 'map' | Camera }): Promise<Uint8Array>
    /** `localStorage` as it stands: a save for a later boot. The seed is not in it. */
    storage(): Record<string, string>
    /** Loads the page again, keeping its storage. */
    reload(): Promise<void>
    close(): Promise<void>
  }

  /** Everywhere, `reach` is a distance and `cap` a time limit. An action's default cap is '60s'. */
  export interface ActOptions {
    hold?: Span
    reach?: number
    cap?: Span
    /** Keeps the aim on the target and repeats the input until this holds. */
    until?: () => unknown
  }

  /** The action vocabulary. It reads the world as a player sees it, and changes it through input events alone. */
  export interface Player {
    /** Routes around obstacles to within `reach` (default 1) of the target's near side. `stop: false` passes at speed. */
    walkTo(
      target: Target,
      options?: { reach?: number; via?: Target[]; run?: boolean; stop?: boolean; cap?: Span },
    ): Promise<void>
    use(target?: Target, options?: ActOptions & { with?: Id }): Promise<void>
    grab(target: Target, options?: ActOptions): Promise<void>
    drop(): Promise<void>
    throw(options?: ActOptions & { at?: Target }): Promise<void>
    pour(options?: ActOptions & { into?: Target }): Promise<void>
    kick(target?: Target, options?: ActOptions): Promise<void>
    equip(item: Id): Promise<void>
    talkTo(target: Target, options?: ActOptions): Promise<void>
    give(item: Id, options: ActOptions & { to: Target }): Promise<void>
    /** Waits for the option to appear, picks it, and waits for it to go. */
    answer(option: Id, options?: { cap?: Span }): Promise<void>
    /** Any verb in `controls.verbs`: drink, fill, reload, shoot. */
    act(verb: string, target?: Target, options?: ActOptions): Promise<void>
    /** Waits until the element is there, shown, enabled and not covered, then clicks it. */
    click(selector: string, options?: { text?: string | RegExp; cap?: Span }): Promise<void>
    drag(source: DragEnd, options: { to: DragEnd; cap?: Span }): Promise<void>
    flyTo(
      target: Target,
      options?: { reach?: number; through?: boolean; until?: () => unknown; cap?: Span },
    ): Promise<void>
    headFor(target: Target, options?: { run?: boolean; jump?: boolean; backward?: boolean; cap?: Span }): Promise<void>
    react(policy: () => readonly Input[], options: { until: () => unknown; cap?: Span }): Promise<void>
    settle(options?: { cap?: Span }): Promise<void>
  }

  export interface LogEvent {
    type: string
    text?: string
    objectId?: Id
    itemId?: Id
    data?: unknown
  }
  export interface LogEntry extends LogEvent {
    seq: number
    t: number
    channel: 'action' | 'event' | 'check'
    text: string
  }
  export type LogFilter = Partial<Pick<LogEntry, 'channel' | 'type' | 'objectId' | 'itemId'>>
  export interface Log {
    entries(filter?: LogFilter): LogEntry[]
    toNDJSON(): string
    toText(): string
  }

  export interface Play<Handle = unknown> {
    game: Game<Handle>
    player: Player
    /** Whether the game logged such an event since this beat began. The default channel is 'event': our own actions prove nothing. */
    happened(filter: LogFilter, options?: { since?: 'beat' | 'boot' }): boolean
    /** Writes a pass or fail line to the log and goes on. A failed one fails the beat or test at its end. */
    check(label: string, ok: boolean): void
  }
  /** Returning anything but a boolean, or throwing, fails the beat. A guard may not tick, pose or send input. */
  export type Check<Handle> = (play: Play<Handle>) => boolean

  export interface Guards<Handle, Before = undefined> {
    /** Holds when the beat begins. */
    requires?: Check<Handle>
    /** Holds when the beat begins, after each of its ticks, and when it ends. */
    always?: Check<Handle>
    /** A value taken when the beat begins, for `achieves` to compare with. */
    before?: (play: Play<Handle>) => Before
    /** Is false when the beat begins. After the body returns, the game ticks until it is true. */
    achieves?: (play: Play<Handle>, before: Before) => boolean
    /** The most game time that the beat may take. Default '120s'. */
    cap?: Span
  }

  export interface Script<Handle> {
    beat(name: string, play: (play: Play<Handle>) => unknown): void
    beat<Before = undefined>(name: string, guards: Guards<Handle, Before>, play: (play: Play<Handle>) => unknown): void
    /** A guard for every beat declared below it. */
    always(name: string, check: Check<Handle>): void
  }

  /** One boot, then the beats in order. The first that fails is red, and the rest are skipped. */
  export function playthrough<Handle>(
    name: string,
    game: GameDefinition<Handle>,
    script: (script: Script<Handle>) => void,
  ): void

  /** Boots a game inside an ordinary test, and closes it when that test ends. */
  export function boot<Handle>(game: GameDefinition<Handle>): Promise<Play<Handle> & AsyncDisposable>
}

// An audit that is given nothing to check throws.
declare module 'promised/audits' {
  import type { Camera, Object3D, Vector3 } from 'three'
  import type { Id, Match, Point } from 'promised'

  export interface Gap {
    from: Vector3
    direction: Vector3
  }
  /**
   * 26 rays from each point against what is drawn: a face that is culled from that side stops none. A ray that meets
   * nothing before `limit` (default: no limit) is a gap. A null limit says that the plan is open that way.
   */
  export function findGaps(
    scene: Object3D,
    options: { from: Iterable<Point>; limit?: number | ((from: Vector3, direction: Vector3) => number | null) },
  ): Gap[]

  /** The pieces that do not rest on anything drawn. `height` is null over a void, and negative when sunk. */
  export function findFloating(
    scene: Object3D,
    options: { pieces: Match; tolerance?: number },
  ): { object: Object3D; instance?: number; height: number | null }[]

  export type Axes = Record<string, readonly Id[]>
  export type Cell<A extends Axes> = { [K in keyof A]: A[K][number] }
  /**
   * Classifies every combination. Its problems: an outcome that is neither expected nor known, a `known` entry that
   * no longer matches, and a value that the game has (`found`) but no axis lists.
   */
  export function auditMatrix<const A extends Axes>(options: {
    axes: A
    found?: { [K in keyof NoInfer<A>]?: Iterable<Id> }
    classify: (cell: Cell<A>) => string | Promise<string>
    expected: string
    /** `reason` names the work-list item that will mend it. */
    known?: readonly { where: Partial<Cell<NoInfer<A>>>; is: string; reason: string }[]
  }): Promise<{ problems: string[]; cells: { cell: Cell<A>; is: string; reason?: string }[]; table: string }>

  export function picture(
    scene: Object3D,
    camera: Camera,
    options?: { width?: number; height?: number },
  ): Promise<Uint8Array>
  export function contactSheet(
    tiles: readonly { label: string; png: Uint8Array }[],
    options?: { columns?: number },
  ): Promise<Uint8Array>

  /** Structure, transforms, geometry, instances and materials; no UUID or object id. Users commit it, so it never changes. */
  export function sceneHash(scene: Object3D): string
  /** The same as lines of text, so that a snapshot's diff names what moved. */
  export function sceneOutline(scene: Object3D): string
}

// What the drivers need of a browser. This file holds only types, and is all of src/page that they may import.

import type { Camera, Scene } from 'three'
import type { Box, PageOptions } from './options.ts'

/** `freeze` and `thaw` begin and end a stall, in which nothing runs. Each does nothing if the page is already so. */
export type BrowserChange = 'blur' | 'focus' | 'hide' | 'show' | 'freeze' | 'thaw' | 'loseContext' | 'restoreContext'

/** What the browser does unasked. A tick delivers these after the hands' input. */
export type BrowserRecord =
  | { type: 'browser'; change: BrowserChange }
  | { type: 'resize'; width: number; height: number }

/** One thing that the player's hands, or the browser, did. A page turns it into events, and a run's records make its tape. */
export type InputRecord =
  | BrowserRecord
  | { type: 'down' | 'up'; input: string }
  /** A character that has no key, entered as an input method would. */
  | { type: 'text'; text: string }
  /** Fractions of a pixel are carried over. The cursor stops at the viewport's edge, unless it drags or is locked. */
  | { type: 'moveBy'; dx: number; dy: number }
  | { type: 'moveTo'; x: number; y: number }
  | { type: 'wheel'; deltaY: number }
  | { type: 'stick'; side: 'left' | 'right'; x: number; y: number }
  | { type: 'button'; index: number; value: number }
  | TouchRecord

/** `finger` becomes the touch's `identifier`. */
export type TouchRecord =
  | { type: 'touchDown' | 'touchMove'; finger: number; x: number; y: number }
  | { type: 'touchUp'; finger: number }

/** An HTML drag and drop that is under way. */
export interface DragState {
  /** Why a drop would be refused here. Undefined if it would be taken. */
  refusal: string | undefined
}

/** The keyboard, the mouse and the touch screen as they stand, counting the input that is queued. */
export interface DeviceState {
  /** The keys and buttons that are down. */
  readonly held: ReadonlySet<string>
  readonly cursor: { readonly x: number; readonly y: number }
  /** Where each finger that is down is. */
  readonly fingers: ReadonlyMap<number, { readonly x: number; readonly y: number }>
  /** As of the last tick. */
  readonly dragAndDrop: DragState | undefined
  /** The keys to hold, in order, to type one character: ['ShiftLeft', 'KeyA']. Undefined if the keyboard has none. */
  keysFor(character: string): string[] | undefined
  /** Whether Escape ended a pointer lock too lately for another to be granted. */
  lockIsCooling(): boolean
}

/** An error that the game did not catch. */
export interface UncaughtError {
  kind: 'uncaught'
  error: unknown
  /** What was running: 'a timer', 'a keydown listener'. */
  during: string
}

/** A program with GLSL of the game's that Chromium would refuse. */
export interface ShaderMistake {
  kind: 'shader'
  /** The object and its material, in words. */
  drawn: string
  /** 'link' if each shader compiles, and the two do not fit together. */
  stage: 'vertex' | 'fragment' | 'link'
  message: string
  /** The line at fault, after the line of code before it. Empty if no one line is at fault. */
  lines: string[]
}

/** An error of ours was thrown at the game, which may have caught it. */
export interface NotModelled {
  kind: 'not-modelled'
  name: string
  message: string
  stack: string
  /** The field of the definition by which a user lets the game go on, if it can. */
  allowedBy: 'readPixels' | 'allowErrors' | 'nothing'
}

/** What a game loads. 'data' is what it fetches and reads by itself. */
export type FileKind =
  | 'script'
  | 'worker'
  | 'stylesheet'
  | 'shader'
  | 'image'
  | 'model'
  | 'sound'
  | 'video'
  | 'font'
  | 'data'
  | 'frame'
  | 'connection'

/** A file that is not there, cannot be reached, or cannot be read. */
export interface FailedLoad {
  kind: 'failed-load'
  url: string
  /** The URL as a message gives it: the page's own as a path. */
  name: string
  reason: string
  file: FileKind
  /** Whether it is of the page's own origin. */
  isOwn: boolean
  /** It is a script that the parser, an import or a `load` listener waits for. */
  isAwaited?: boolean
  /** The module that imports it. */
  importer?: string
  /** The same picture or sound in another format, which the game asked for too and which has not failed. */
  replacedBy?: string
  /** The command that installs the package which a CDN would serve it from. */
  install?: string
}

/** A call of `console.error`, or a `console.assert` that failed. */
export interface LoggedError {
  kind: 'logged-error'
  method: 'error' | 'assert'
  text: string
  /** The errors that were passed, and then the call itself. */
  sites: { stack?: string }[]
  /** It went to the test's console, which a game that `start` mounts has too. */
  shared?: { isInTick: boolean }
}

/** The game's callbacks have doubled again and again. */
export interface Runaway {
  kind: 'runaway'
  /** What asks for them: 'requestAnimationFrame'. */
  apis: string[]
  waiting: number
  /** Where some were asked for. */
  sites: { stack?: string }[]
}

/** Something that went wrong in the page. A health check decides whether it fails the run. */
export type Fault = UncaughtError | ShaderMistake | NotModelled | FailedLoad | LoggedError | Runaway

/** What the player sees the world through. */
export interface View {
  scene: Scene
  camera: Camera
  canvas: HTMLCanvasElement
}

/** One render of a scene. */
export interface RenderPass extends View {
  /** The camera's layers at the time: one camera may draw the world and then a weapon. */
  mask: number
  /** Whether it went to the canvas, and not to a render target. */
  onScreen: boolean
  /** How much of the canvas it covers, from 0 to 1. */
  share: number
  /** Whether it is one rectangle of post-processing. */
  isQuad: boolean
}

export interface Renders {
  /** The latest render of the world, as against a post-processing, weapon or HUD pass. Cheap to read on every tick. */
  readonly view: View | undefined
  /** The passes of the latest frame that had any. */
  readonly passes: readonly RenderPass[]
  /** False if that frame drew the world only into a render target, and put none on the screen. */
  readonly reachesScreen: boolean
  /** The element in which a player would see a canvas. Undefined if its picture is copied elsewhere, so that it cannot be told. */
  displayOf(canvas: HTMLCanvasElement): HTMLCanvasElement | undefined
  /** How many times any renderer has been asked to render. */
  readonly count: number
  /** What three has announced, to explain a page that draws nothing. */
  readonly seen: { renderers: number; scenes: number }
  /** Checks the shaders that were never in view. It calls the game's callbacks, so the run must be over. */
  checkUnseenShaders(): void
}

/** Moving the cursor to `point`, and then turning the wheel by `deltaY` unless that is 0, brings the element closer. */
export interface Reveal {
  point: { x: number; y: number }
  deltaY: number
}

/** Where a click would land on an element, or why none can. */
export type Clickable = { point: { x: number; y: number } } | { reason: string; reveal?: Reveal }

/** Where elements are, and whether a player can see and use them. */
export interface PageLayout {
  /** The border box, in the viewport. Undefined when the element is not displayed. */
  boxOf(element: Element): Box | undefined
  /** The element that a pointer at this place hits. */
  elementAt(x: number, y: number): Element | null
  /** Whether it is displayed, visible and not wholly transparent. */
  isShown(element: Element): boolean
  /** Completes "it is …" for one that is not shown: 'not in the document', 'hidden by div.closed (display: none)'. */
  whyHidden(element: Element): string | undefined
  /** Completes "it is …" for one that lies where no scrolling can bring it into view. */
  whyOutOfView(element: Element): string | undefined
  /** Whether it is, or is inside, a control that the page has switched off. */
  isDisabled(element: Element): boolean
  /** `reason` completes "it is …": 'covered by div#menu', 'disabled'. */
  clickable(element: Element): Clickable
}

/** A browser tab. Nothing happens in it between calls of `tick` and `landLoads`. */
export interface Page {
  readonly options: PageOptions
  readonly window: Window & typeof globalThis & Record<string, any>
  readonly document: Document
  readonly devices: DeviceState
  readonly layout: PageLayout
  readonly renders: Renders

  /** Checks the record at once, and queues it for the next tick. An input that is already down, or up, stays so. */
  send(record: InputRecord): void
  /** One animation frame: queued input, loads that have ended, due timers, frame callbacks, then rendering. */
  tick(): Promise<void>
  /** Lands loads, and runs tasks that are due, until there are none or the game throws. The clock stands still. */
  landLoads(): Promise<void>
  /** Waits for every microtask, and lets the event loop turn. No game time passes. */
  endTask(): Promise<void>
  /** Waits in real time. No game time passes. */
  sleep(milliseconds: number): Promise<void>
  /** Whether an animation frame callback is waiting. */
  readonly wantsFrame: boolean
  /** Whether a frame callback, a timer or a load is waiting for a tick. */
  readonly wantsTick: boolean
  /** The load whose real work the page is waiting for at this moment. */
  readonly awaitedLoad: string | undefined
  /** The URL of the oldest request that an entry of `routes` has yet to answer. */
  readonly awaitedRoute: string | undefined
  /** How many files a slow network has yet to land. */
  readonly lateFiles: number
  /** How many random numbers the game has drawn. */
  readonly randomDraws: number

  /** The faults since the last call, oldest first. */
  takeFaults(): readonly Fault[]
  /** Lines that may explain a failure: what could not be loaded, and the game's latest warnings. */
  remarks(): string[]
  /** Adds such a line. */
  remark(text: string): void
  /** What could not be loaded, by URL. */
  readonly failedLoads: ReadonlyMap<string, FailedLoad>
  /** A stack trace with each place in the game given as a path from the Vite root and a line of the source as written. */
  locateStack(stack: string): string

  /** Whether this very target has a listener for such events. */
  isHeard(target: EventTarget, type: string): boolean
  /** What the game holds and has not let go of. */
  countLive(): { geometries: number; textures: number; listeners: number; timers: number }
  /** The files that the game has fetched, by their paths. */
  loadedFiles(): { path: string; read: () => Uint8Array }[]
  /** The running game's own instance of a module, by its path from the Vite root. Needs no tick. */
  importModule(path: string): Promise<unknown>
  /** `localStorage` as it stands. */
  storage(): Record<string, string>

  /**
   * Loads the document and runs its scripts. The caller must land loads meanwhile. Resolves after the load event and
   * once no script waits at its top level. Rejects if there is no such page.
   */
  loadDocument(): Promise<void>
  /** Whether the load event has fired. */
  readonly hasLoaded: boolean
  /** Where the game has asked to go, by a link, `location.href` or `location.reload()`. It goes after this tick. */
  readonly navigation: URL | undefined
  /** Tells the game that it is about to be unloaded. */
  unload(): Promise<void>
  /** Closes this page, and opens an empty one that has its storage and goes on from its date. */
  replace(url: URL, seed: string): Promise<Page>

  /** Runs the harness's own work, such as importing a library, with none of the page's globals in place. */
  withoutPageGlobals<T>(work: () => Promise<T>): Promise<T>
  close(): Promise<void>
}

// What passes between Node, which drives Chromium, and the harness, which runs in the page beside the game's frame.

import type { BeatResult } from '../beats/results.ts'
import type { Recording } from '../beats/trace/recording.ts'
import type { FailureFacts } from '../drivers/failure.ts'
import type { FailedLoad } from '../page/page.ts'
import type { FileRequest, Refusal, Reply, Requester } from '../server/protocol.ts'
import type { Variant } from '../session/host.ts'

/** The paths that are no game's. `isOurs` takes whatever is under `harness` for the harness's own. */
export const PATHS = {
  top: '/@playthrough/',
  harness: '/@playthrough/harness/',
  /** Before the path of a module that the walkthrough imports, which is another instance than the game's. */
  walkthrough: '/@playthrough/walkthrough',
  generated: '/@playthrough/generated/',
  /** These two answer a synchronous request. */
  locate: '/@playthrough/locate',
  bytes: '/@playthrough/bytes',
}

/** The names of globals of the top window. */
export const TO_NODE = '__playthroughSend'
export const TO_PAGE = '__playthroughReceive'
export const HOOKS = '__playthrough'
/** In the game's window: holds the clock until an `import()` has ended. */
export const AWAIT_IMPORT = '__playthroughAwait'

/** What generated scripts call, in the top window or in the game's. */
export interface Hooks {
  /** The first thing that the game's document does. */
  attach(window: Window): void
  /** The exports of a module that the walkthrough cannot have as it is: one of Node's, Vitest or this package. */
  standIn(name: string): object
  /** Calls back with each window that the game gets. */
  onWindow(listener: (window: Window) => void): void
}

export interface Assignment {
  /** The URLs of the setup files, and then of the playthrough's file. */
  modules: string[]
  name: string
  /** How many before it in its file have the same name. */
  namesakes: number
  variant: Variant
  isMounted: boolean
  /** What `localStorage` begins with. */
  storage: Record<string, string>
  /** Whether Vitest's functions are globals. */
  hasGlobals: boolean
  provided: Record<string, unknown>
  isHeaded: boolean
  isFilmed: boolean
  isTraced: boolean
  /** The backstop's, or 0 for none. */
  seconds: number
}

/** An `Outcome` as plain data. */
export interface Played {
  result: BeatResult
  /** `error` has what Vitest makes a diff from. */
  failure?: { facts: FailureFacts; error: object }
}

/** One of Node's modules, and the file of the walkthrough's that imports it. */
export interface NodeImport {
  module: string
  file: string
}

export type Why = Pick<FailedLoad, 'reason' | 'install'>

export interface HarnessFunctions {
  boot(assignment: Assignment): Promise<Played>
  play(index: number): Promise<Played>
  finish(): Promise<{ recording: Recording; log: string }>
  answerRoute(request: FileRequest): Promise<Reply | Refusal>
  /** A script, a style sheet or a font, of which the page itself hears too little. */
  onFailedLoad(load: Pick<FailedLoad, 'url' | 'reason' | 'install' | 'importer' | 'file' | 'isAwaited'>): void
  /** A module that cannot be compiled or resolved. */
  onBrokenModule(reason: string): void
  /** A worker of the game's has called `console.error`. */
  onWorkerError(text: string, stack: string): void
  /** A callback has been stopped for running too long. */
  onStopped(stack: string): void
}

export interface NodeFunctions {
  /** Gets the game's next document ready, and gives its path after any redirect. */
  openDocument(requester: Requester, search: string): Promise<{ path: string } | Refusal>
  /** The URL of a module that the game has loaded, by its path from the Vite root. */
  findModule(path: string): Promise<string>
  nodeImports(): Promise<NodeImport[]>
  /** Why the latest request for a URL did not bring the file, if it did not. */
  whyFailed(url: string): Promise<Why | undefined>
  /** Milliseconds since a request was last being answered. */
  quietFor(): Promise<number>
  sendInput(method: `Input.${string}`, parameters: object): Promise<void>
  /** The data of the drag and drop that the page has just begun. */
  takeDrag(): Promise<object>
  resize(width: number, height: number): Promise<void>
  /** A PNG of the window, for the trace. */
  screenshot(): Promise<Uint8Array>
  /** Adds the window as it is to the video, at this game time in seconds. */
  film(time: number): Promise<void>
  onAlive(): void
}

/** What the page that encodes a video offers. */
export interface EncoderFunctions {
  add(jpeg: Uint8Array, time: number): Promise<void>
  finish(): Promise<Uint8Array>
}

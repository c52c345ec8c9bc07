import { types } from 'node:util'
import type { Fault } from '../page/faults.ts'
import type { Page } from '../page/headless.ts'
import { logLine, type RunLog } from './log.ts'
import { oneLine, show } from '../text/wording.ts'

/** Game time ran out. In a beat this is final: catching it does not save the beat. */
export class CapError extends Error {}

const fatalErrors = new WeakSet<Error>()

/** Marks an error as one that fails a beat even if the beat catches it. */
export function fatal(error: Error): Error {
  fatalErrors.add(error)
  return error
}

export const isFatal = (error: Error): boolean => error instanceof CapError || fatalErrors.has(error)

const LOG_LINES = 6
const GAME_FRAMES = 4

/** Each error's own message, from before the state of the run was added to it. */
const reasons = new WeakMap<Error, string>()

export const reasonOf = (error: Error): string => reasons.get(error) ?? error.message

export function toError(thrown: unknown): Error {
  if (thrown instanceof Error) return thrown
  if (!types.isNativeError(thrown)) return new Error(`${show(thrown)} was thrown.`)
  return Object.assign(new Error(thrown.message), { name: thrown.name, stack: thrown.stack })
}

/** The lines of a stack that are frames. */
export const framesOf = (stack = ''): string[] => stack.split('\n').filter((line) => /^\s+at /.test(line))

/** Changes a message in the stack's heading too, since some reporters print only the stack. */
export function reword(
  error: Error,
  message: string,
  frames = framesOf(error.stack?.replace(error.message, '')),
): void {
  Object.defineProperty(error, 'message', { value: message, configurable: true, writable: true })
  error.stack = [`${error.name}: ${message}`, ...frames].join('\n')
}

/** Adds what a reader needs beside the reason: the game time, the latest of the log, and what failed to load. */
export function explain(error: Error, run: { page: Page; log: RunLog; time: number; frame: number }): Error {
  if (reasons.has(error)) return error
  reasons.set(error, error.message)
  const { loads, faults } = run.page
  const lines = [
    ...run.log.last(LOG_LINES).map(logLine),
    ...[...loads.failed].map(([url, why]) => oneLine(`failed to load ${url}: ${why}`)),
    ...[...faults.remarks].slice(-4).map(oneLine),
    `game time ${run.time.toFixed(2)} s, tick ${run.frame}`,
  ]
  reword(error, [error.message, ...lines].join('\n  '))
  return error
}

export function textOfFault({ error }: Fault): string {
  return types.isNativeError(error) || error instanceof Error ? `${error.name}: ${error.message}` : show(error)
}

/** An uncaught error of the game as a failure, with the places in the game that it came through. */
export function failureOf(fault: Fault, page: Page): Error {
  const { error } = fault
  // One of ours that nothing awaited.
  if (error instanceof Error && reasons.has(error))
    return new Error(`An error was never awaited. Is an await missing? ${reasonOf(error)}`)
  const stack = (error as Error | undefined)?.stack
  const places = framesOf(page.scripts.locate(typeof stack === 'string' ? stack : ''))
    .filter((frame) => !isOurs(frame))
    .slice(0, GAME_FRAMES)
    .map((frame) => `  in ${oneLine(frame.trim().slice('at '.length))}`)
  return new Error([`The game threw in ${fault.during}: ${oneLine(textOfFault(fault))}`, ...places].join('\n'))
}

const HERE = new URL('..', import.meta.url).pathname

/** Whether a stack frame is the harness's or Node's. */
export function isOurs(frame: string): boolean {
  return (
    frame.includes(HERE) ||
    frame.includes(decodeURI(HERE)) ||
    /\bnode:|<anonymous>\)?$|node_modules\/(happy-dom|@?vitest)\//.test(frame)
  )
}

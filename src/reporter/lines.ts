import { relative } from 'node:path'
import picocolors from 'picocolors'
import type { BeatResult, Meta, RunHeading } from '../beats/results.ts'
import { titleOf } from '../disturb/plans.ts'
import { unicodeEscape } from '../text/unicode-escape.ts'

export type Colors = ReturnType<typeof picocolors.createColors>

const MOST_NOTICES = 12

/** Colour only for a terminal, or where FORCE_COLOR asks for it, and never under NO_COLOR. */
export function colorsFor(isTTY: boolean): Colors {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env
  return picocolors.createColors(!NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : isTTY && TERM !== 'dumb'))
}

/** Names and messages come from a game or a user, and must not steer the terminal. */
export const plain = (text: string): string => text.replaceAll(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, unicodeEscape)

export const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? '' : 's'}`

export function headingLine(c: Colors, heading: RunHeading, file: string): string {
  const { name, build, seed, fps, disturbance, fromSave, inChromium } = heading
  const variant = [build !== undefined && `build ${build}`, `seed ${seed}`, `${fps} fps`]
  const facts = [...variant, disturbance && titleOf(disturbance), inChromium && 'in Chromium', file]
    .filter(Boolean)
    .join(', ')
  return `\n ${c.bold(plain(name))}${fromSave ? c.yellow(' [from a save]') : ''}  ${c.dim(plain(facts))}`
}

export function beatLines(c: Colors, heading: RunHeading, result: BeatResult): string[] {
  const width = Math.min(60, Math.max(...heading.beats.map((name) => name.length), result.name.length))
  const mark = result.failure ? c.red('✗') : c.green('✓')
  const bypasses = result.bypasses.length > 0 ? c.yellow(`  [${result.bypasses.join(', ')}]`) : ''
  const unproved = result.unproved ? c.yellow('  [unproved]') : ''
  const line = ` ${mark} ${plain(result.name).padEnd(width)}  ${c.dim(`${result.to.toFixed(1).padStart(6)} s`)}${bypasses}${unproved}`
  if (!result.failure) return [line]
  const { reason, message, place } = result.failure
  const reasonLength = reason.split('\n').length
  const details = message.split('\n').map((text, index) => `   ${(index < reasonLength ? c.red : c.dim)(plain(text))}`)
  return [line, ...details, ...(place ? [`   ${c.cyan(plain(relative(process.cwd(), place)))}`] : [])]
}

/** `results` begins with the boot. */
export function closingLines(c: Colors, heading: RunHeading, results: BeatResult[]): string[] {
  const { beats, repeat } = heading
  const played = results.slice(1)
  const passed = played.filter((result) => !result.failure)
  const failed = results.some((result) => result.failure)
  const left = beats.length - played.length
  const frontier = `${plain(passed.at(-1)?.name ?? 'none')} (${passed.length} of ${beats.length})`
  return [
    ...(left > 0 ? [c.dim(` ↓ ${count(left, 'beat')} ${failed ? 'not reached' : 'not played'}`)] : []),
    ...(failed ? [] : noticeLines(c, results)),
    '',
    ` ${c.dim('frontier')}  ${frontier}`,
    ...(failed ? [` ${c.dim('repeat')}    ${plain(repeat)}`] : []),
  ]
}

/** What was no failure and yet is worth knowing, each once. */
export function noticeLines(c: Colors, results: BeatResult[]): string[] {
  const notices = [...new Set(results.flatMap((result) => result.notices ?? []))]
  const rest = notices.length > MOST_NOTICES ? [`and ${notices.length - MOST_NOTICES} more`] : []
  return [...notices.slice(0, MOST_NOTICES), ...rest].map((notice) => ` ${c.yellow('!')} ${c.dim(plain(notice))}`)
}

export const excuseLine = (c: Colors, excuse: string): string => ` ${c.yellow('?')} ${c.dim(plain(excuse))}`

export function traceLines(c: Colors, { page, problem }: Meta['trace'] = {}): string[] {
  const label = ` ${c.dim('trace')}     `
  return [
    ...(page ? [label + plain(page)] : []),
    ...(problem ? [label + c.yellow(`could not be ${page ? 'attached' : 'written'}: ${plain(problem)}`)] : []),
  ]
}

export const videoLine = (c: Colors, path: string): string => ` ${c.dim('video')}     ${plain(relative('.', path))}`

export function summaryLine(c: Colors, runs: { heading: RunHeading; results: BeatResult[] }[]): string {
  const beats = runs.flatMap(({ results }) => results.slice(1))
  const total = runs.reduce((sum, { heading }) => sum + heading.beats.length, 0)
  const time = runs.reduce((sum, { results }) => sum + (results.at(-1)?.to ?? 0), 0)
  const bypassing = beats.filter((result) => result.bypasses.length > 0)
  const kinds = [...new Set(bypassing.flatMap((result) => result.bypasses))].join(', ')
  const unproved = beats.filter((result) => result.unproved).length
  const saves = runs.filter(({ heading }) => heading.fromSave).length
  const parts = [
    `${beats.filter((result) => !result.failure).length} of ${count(total, 'beat')} passed in ${count(runs.length, 'playthrough')}`,
    `${time.toFixed(1)} s of game time`,
    bypassing.length > 0 && c.yellow(`${count(bypassing.length, 'beat')} went past the input path (${kinds})`),
    unproved > 0 && c.yellow(`${count(unproved, 'beat')} unproved`),
    saves > 0 && c.yellow(`${saves} booted from a save`),
  ]
  return `\n ${parts.filter(Boolean).join(', ')}`
}

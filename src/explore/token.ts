// A finding as one word of a command line, so that its repeat command needs no file.

import { Buffer } from 'node:buffer'
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import type { Errand, Kind } from './protocol.ts'
import { CALLS, type Step } from './steps.ts'

export interface Token {
  kind: Kind
  /** The name of the beat that the steps follow. */
  beat: string
  steps: Step[]
  ending: Errand['ending']
  /** The game's own seed. */
  seed: string
}

const VERSION = 'e1.'
const MOST_BYTES = 1_000_000

export function encode({ kind, beat, steps, ending, seed }: Token): string {
  return VERSION + deflateRawSync(JSON.stringify([kind, beat, steps, ending, seed])).toString('base64url')
}

/** Undefined if `encode` did not make it. */
export function decode(text: string): Token | undefined {
  try {
    const bytes = inflateRawSync(Buffer.from(text.slice(VERSION.length), 'base64url'), { maxOutputLength: MOST_BYTES })
    const [kind, beat, steps, ending, seed] = JSON.parse(bytes.toString())
    const isSound = [kind, beat, seed].every((each) => typeof each === 'string') && ['stop', 'finish'].includes(ending)
    const hasSteps = steps.every(([call]: Step) => CALLS.includes(call))
    return text.startsWith(VERSION) && isSound && hasSteps ? { kind, beat, steps, ending, seed } : undefined
  } catch {
    return undefined
  }
}

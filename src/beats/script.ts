import type { Span } from '../drivers/span.ts'
import { didYouMean, show } from '../text/wording.ts'
import type { Play } from '../session/play.ts'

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
  beat: {
    (name: string, play: (play: Play<Handle>) => unknown): void
    <Before = undefined>(name: string, guards: Guards<Handle, Before>, play: (play: Play<Handle>) => unknown): void
  }
  /** A guard for every beat declared below it. */
  always: (name: string, check: Check<Handle>) => void
}

export interface Beat<Handle> {
  name: string
  guards: Guards<Handle, unknown>
  /** The script's own `always` guards that stand above this beat. */
  standing: { name: string; check: Check<Handle> }[]
  body: (play: Play<Handle>) => unknown
  /** The stack where it was declared. */
  stack: string
}

const GUARDS = ['requires', 'always', 'before', 'achieves', 'cap']

/** Runs a script for its beats, and refuses one that could pass without playing what it says. */
export function collectBeats<Handle>(title: string, script: (script: Script<Handle>) => unknown): Beat<Handle>[] {
  const refuse = (why: string) => new Error(`The playthrough ${show(title)} ${why}`)
  if (typeof script !== 'function') throw refuse('has no script. Write playthrough(name, game, ({ beat }) => { … }).')
  const beats: Beat<Handle>[] = []
  let standing: Beat<Handle>['standing'] = []
  let collecting = true

  function declare(kind: string, name: unknown, code: unknown) {
    if (!collecting)
      throw refuse(
        `declares the ${kind} ${show(name)} after its script has returned. Declare it at the top level of the script.`,
      )
    if (typeof name !== 'string' || name.trim() === '')
      throw refuse(`has a ${kind} named ${show(name)}. A name is a string that is not empty.`)
    if (typeof code !== 'function') throw refuse(`has a ${kind}, ${show(name)}, with no function.`)
  }

  function beat(name: string, ...rest: unknown[]) {
    const [guards, body] = (rest.length > 1 ? rest : [{}, rest[0]]) as [Beat<Handle>['guards'], Beat<Handle>['body']]
    declare('beat', name, body)
    if (beats.some((other) => other.name === name)) throw refuse(`has two beats named ${show(name)}.`)
    if (typeof guards !== 'object' || !guards)
      throw refuse(`gives the beat ${show(name)} ${show(guards)} for its guards.`)
    for (const [key, guard] of Object.entries(guards)) {
      const gives = `gives the beat ${show(name)} \`${key}\``
      if (!GUARDS.includes(key)) throw refuse(`${gives}, which is no guard.${didYouMean(key, GUARDS)}`)
      if (key !== 'cap' && typeof guard !== 'function') throw refuse(`${gives} as ${show(guard)}, not as a function.`)
    }
    beats.push({ name, guards, standing, body, stack: new Error().stack ?? '' })
  }

  function always(name: string, check: Check<Handle>) {
    declare('guard', name, check)
    standing = [...standing, { name, check }]
  }

  const returned = script({ beat, always })
  collecting = false
  if (returned instanceof Promise) {
    returned.catch(() => {})
    throw refuse('has an async script, whose later beats would be lost. Await inside a beat instead.')
  }
  if (beats.length === 0) throw refuse('has no beats, so it would play nothing.')
  const unused = standing[beats.at(-1)!.standing.length]
  if (unused) throw refuse(`has the guard ${show(unused.name)} below its last beat, where it guards nothing.`)
  return beats
}

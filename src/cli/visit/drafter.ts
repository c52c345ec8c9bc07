import { toFailure, type Failure } from '../../drivers/failure.ts'
import type { Draft, DraftBeat } from '../init/source.ts'
import type { Blemishes } from './blemishes.ts'
import { isSpent } from './budget.ts'
import { LEAST } from './gauges.ts'
import { inputsOf } from './inputs.ts'
import { after, capturesMouse, clickAt, wait, type Move } from './moves.ts'
import { signAfter, visitPast, type Opening } from './opening.ts'
import { EFFECT, keyOf, readingsOf, WATCH, type Reading } from './readings.ts'
import { rehearse } from './rehearsal.ts'
import { openPixel } from './screen.ts'
import type { Setting } from './visit.ts'

/**
 * What is tried, and how many seconds after the opening. The longest wait outlasts a countdown or a swooping camera,
 * and the shortest is for a game that is soon lost.
 */
const ROUNDS: [leadIn: number, inputs: 'keys' | 'mouse' | 'rare'][] = [
  [1, 'keys'],
  [1, 'mouse'],
  [6, 'keys'],
  [1, 'rare'],
  [6, 'mouse'],
  [0.1, 'keys'],
  [6, 'rare'],
]
/** For each move. */
const MOST_REHEARSALS = 3
const LEAST_CHANGE = 0.01
/** A move's effect is at least this many times what the game does alone. The guard asks for half of the effect. */
const MARGIN = 4
/** In seconds. */
const LONGEST_BLANK = 20

export const NO_SCENE = 'The page loads, but renders no three.js scene, whatever is clicked.'

type Trial = Awaited<ReturnType<Drafter['trial']>>

const rounded = (value: number) => Number(value.toPrecision(2))

/** One for each thing that the move has changed, as waiting does not. */
function effectsOf(moved: Reading[], idle: Reading[]): Reading[] {
  const alone = new Map(idle.map((reading) => [keyOf(reading), reading.most]))
  const effects = moved.filter(
    (one) => one.mostAfter > Math.max(LEAST_CHANGE, MARGIN * (alone.get(keyOf(one)) ?? Infinity)),
  )
  return effects.filter((one, index) => one.words !== effects[index - 1]?.words)
}

const beatFor = (move: Move, { words, guards, declares, mostAfter }: Reading): DraftBeat => ({
  name: `${move.words}, and ${words}`,
  guards: [...guards.map((guard) => guard.replace(LEAST, String(rounded(mostAfter / 2)))), `cap: '${WATCH}s'`],
  lines: move.lines,
  declares,
  stick: move.stick,
})

function sceneBeat({ seconds, metrics }: Trial): DraftBeat {
  const kind = metrics.triangles > 0 ? 'triangles' : 'objects'
  return {
    name: 'draws its scene',
    guards: [],
    lines: [
      `await game.tick('${seconds}s')`,
      `// There were ${metrics[kind]} when this was written.`,
      `expect(game.metrics().${kind}).toBeGreaterThan(${Math.floor(metrics[kind] / 2)})`,
    ],
  }
}

/** By now a Vite plugin would have put its script in. */
function whyBlank(document: Document): string {
  const isOwn = ({ src }: HTMLScriptElement) => !/\/@vite\//.test(src)
  return [...document.querySelectorAll('script')].some(isOwn)
    ? NO_SCENE
    : 'The page has no script. If a bundler adds it, build the game first, and name the page that the build writes.'
}

/** Tries inputs and drafts after one opening. */
export class Drafter {
  /** The moves that were made to no effect. */
  readonly tried = new Set<string>()
  readonly #setting: Setting
  readonly #opening: Opening
  readonly #blemishes: Blemishes
  readonly #failures: Map<string, Failure>
  readonly #idles = new Map<number, Promise<Trial>>()

  /** `failures` takes each move that makes the game fail. */
  constructor(setting: Setting, opening: Opening, blemishes: Blemishes, failures: Map<string, Failure>) {
    this.#setting = setting
    this.#opening = { ...opening, steps: [...opening.steps] }
    this.#blemishes = blemishes
    this.#failures = failures
  }

  /** The first draft that checks an input and passes. */
  async withInput(): Promise<Draft | undefined> {
    if (!this.#setting.touch) await this.#captureMouse()
    for (const [leadIn, kind] of ROUNDS) {
      // A game that is left alone for long may be lost, or fail. Only the first wait has to work.
      const idle = await (leadIn === ROUNDS[0][0] ? this.#idle(leadIn) : this.#idle(leadIn).catch(() => undefined))
      if (!idle || idle.metrics.objects === 0) continue
      for (const move of idle.inputs[kind]) {
        const draft = await this.#withMove(move, leadIn, idle)
        if (draft && idle.inputs.starters.includes(move)) return (await this.#withKeyAfter(move, idle)) ?? draft
        if (draft || isSpent()) return draft
      }
    }
    return undefined
  }

  /** One that passes, or else its failure is thrown. */
  async withoutInput(): Promise<Draft> {
    let idle = await this.#idle(ROUNDS[0][0])
    if (idle.metrics.objects === 0) idle = await this.#idle(Math.max(...ROUNDS.map(([leadIn]) => leadIn)))
    if (idle.metrics.objects === 0) throw new Error('The page renders a scene, but there is nothing in it.')
    const motion = idle.readings.find(({ mostAfter }) => mostAfter > LEAST_CHANGE)
    const watching = motion && (await this.#rehearsed(idle, false, beatFor(wait, motion)))
    const outcome = watching && !watching.failure ? watching : await this.#rehearsed(idle, false)
    if (outcome.failure) throw outcome.failure
    return outcome.draft
  }

  /** A fresh boot, played just as the playthrough would be, with `move` as its last beat. */
  trial(leadIn: number, move: Move) {
    return visitPast(this.#setting, this.#opening, this.#blemishes, async (one) => {
      const { game, run } = one
      const began = game.time
      while (!run.page.renders.view && game.time < began + LONGEST_BLANK) await game.tick()
      if (!run.page.renders.view) throw new Error(whyBlank(game.document))
      const seconds = Math.ceil(game.time - began) + leadIn
      await game.tick(Math.round((began + seconds - game.time) * run.fps))
      const seen = { seconds, title: game.document.title.trim(), metrics: game.metrics(), inputs: inputsOf(run) }
      return { ...seen, readings: await readingsOf(one, move, move === wait ? WATCH : EFFECT) }
    })
  }

  #idle(leadIn: number): Promise<Trial> {
    if (!this.#idles.has(leadIn)) this.#idles.set(leadIn, this.trial(leadIn, wait))
    return this.#idles.get(leadIn)!
  }

  /** A click that captures the mouse is added to the opening. */
  async #captureMouse() {
    const { steps } = this.#opening
    const step = await visitPast(this.#setting, this.#opening, this.#blemishes, async (one) => {
      await one.game.tick('1s')
      const pixel = !capturesMouse.holds(one.game) && openPixel(one.run.page)
      if (!pixel) return undefined
      const move = { ...clickAt(pixel), words: 'clicks to capture the mouse' }
      const sign = await signAfter(one, move, [capturesMouse], 1)
      return sign && { move: after(1, move), sign }
      // The click is tried again with the other moves, and what it throws is reported there.
    }).catch(() => undefined)
    if (step) steps.push(step)
  }

  async #withMove(move: Move, leadIn: number, idle: Trial): Promise<Draft | undefined> {
    const moved = await this.trial(leadIn, move).catch((error: unknown) => this.#fails(move, toFailure(error)))
    if (!moved) return undefined
    for (const effect of effectsOf(moved.readings, idle.readings).slice(0, MOST_REHEARSALS)) {
      const { draft, failure } = await this.#rehearsed(idle, true, beatFor(move, effect))
      if (!failure && (await this.#needsInput(draft))) return draft
      // Another guard mends only what was the guard's fault.
      if (failure && !/^(guard|goal-)/.test(failure.facts.kind)) return this.#fails(move, failure)
    }
    this.tried.add(move.words)
    return undefined
  }

  /** A guard looks its object up anew, so it may be met by another that the game has put in that one's place. */
  async #needsInput(draft: Draft): Promise<boolean> {
    const beats = draft.beats.with(-1, { ...draft.beats.at(-1)!, lines: wait.lines })
    return (await rehearse({ ...draft, beats }, this.#blemishes)) !== undefined
  }

  /** A prompt may be drawn in the scene, where it cannot be read. A key that steers then proves more than the start. */
  async #withKeyAfter(start: Move, { seconds, inputs }: Trial): Promise<Draft | undefined> {
    const steps = [...this.#opening.steps, { move: after(seconds, start) }]
    const begun = new Drafter(this.#setting, { ...this.#opening, steps }, this.#blemishes, this.#failures)
    const [[leadIn]] = ROUNDS
    for (const move of inputs.keys.filter((key) => !inputs.starters.includes(key))) {
      const idle = isSpent() ? undefined : await begun.#idle(leadIn).catch(() => undefined)
      const draft = idle && (await begun.#withMove(move, leadIn, idle))
      if (draft) return draft
    }
    return undefined
  }

  #fails({ words }: Move, failure: Failure): undefined {
    if (!this.#failures.has(words)) this.#failures.set(words, failure)
  }

  /** A rehearsal plays on for longer than a trial. If it meets new blemishes, they are allowed and it is played again. */
  async #rehearsed(idle: Trial, checksInput: boolean, ...last: DraftBeat[]) {
    const blemishes = this.#blemishes
    const { steps, isBlank } = this.#opening
    const first = steps.map(({ move, sign }) => ({ name: move.words, guards: sign?.guards ?? [], lines: move.lines }))
    for (let times = 1; ; times++) {
      const { allowances, installs } = blemishes
      const beats = [...first, sceneBeat(idle), ...last]
      const draft = {
        ...this.#setting,
        title: idle.title,
        isBlank,
        beats,
        checksInput,
        allowances,
        installs,
        notes: [],
      }
      const met = blemishes.allowErrors.length
      const failure = await rehearse(draft, blemishes)
      if (!failure || blemishes.allowErrors.length === met || times === MOST_REHEARSALS) return { draft, failure }
    }
  }
}

import { selectorOf } from '../../drivers/describe/selectors.ts'
import { toFailure } from '../../drivers/failure.ts'
import type { Run } from '../../drivers/run.ts'
import type { Draft, DraftBeat } from '../init/source.ts'
import { Blemishes } from './blemishes.ts'
import { after, capturesMouse, click, drag, press, wait, type Move } from './moves.ts'
import { afterOpening, signAfter, type Opening } from './opening.ts'
import { keyOf, readingsOf, WATCH, type Reading } from './readings.ts'
import { visit, type Visit } from './visit.ts'

const KEYS = [...['KeyW', 'ArrowUp', 'KeyD', 'ArrowRight'].map((code) => press(code, '1s')), press('Space', '100ms')]
/** Seconds between the opening and the first input. The longer outlasts a countdown or a swooping camera. */
const LEAD_INS = [1, 6]
/** A last beat ends at least a second before its watch does, and a playthrough runs on for two seconds after it. */
const RUN_ON = '1s'
const LEAST_CHANGE = 0.01
/** A move's effect is at least this many times what the game does alone. The guard asks for half of the effect. */
const MARGIN = 4

interface Start {
  page: string
  opening: Opening
  isTyped: boolean
  blemishes: Blemishes
}

const rounded = (value: number) => Number(value.toPrecision(2))

/** The largest canvas, if it can be clicked. */
function canvasOf({ page: { document, layout } }: Run): string | undefined {
  const canvases = [...document.querySelectorAll('canvas')].filter((one) => 'point' in layout.clickable(one))
  const [largest] = canvases.sort((a, b) => b.width * b.height - a.width * a.height)
  return largest && selectorOf(largest)
}

/** The click is tried again with the other moves, and what it throws is reported there. */
const leftToItsTrial = () => undefined

/** What the game looks like once it has begun. A click that captures the mouse is added to the opening. */
async function firstLook(one: Visit, opening: Opening) {
  const { game, run } = one
  const { page } = run
  if (!page.renders.view) throw new Error('The page loads, but renders no three.js scene, whatever is clicked.')
  const canvas = capturesMouse.holds(game) ? undefined : canvasOf(run)
  const listeners = [page.window, page.document, ...page.document.querySelectorAll('*')]
  const hearsKeys = listeners.some((target) =>
    ['keydown', 'keyup', 'keypress'].some((type) => page.isHeard(target, type)),
  )
  const title = page.document.title.trim()
  const captures = canvas && (await signAfter(one, click(canvas), [capturesMouse]).catch(leftToItsTrial))
  if (captures) opening.steps.push({ move: after(1, click(canvas)), sign: captures })
  const moves = [...(hearsKeys ? KEYS : []), ...(canvas ? [click(canvas), drag] : [])]
  return { title, opening, moves }
}

/** A fresh boot, played just as the playthrough would be, with `move` as its last beat. */
function trial({ page, opening, isTyped, blemishes }: Start, leadIn: number, move: Move) {
  return visit({ page, ...(opening.isBlank && { ready: () => true }) }, blemishes, async (one) => {
    const { game, run } = one
    for (const { move: step, sign } of opening.steps) {
      await step.play(one)
      if (sign) await game.tickUntil(() => sign.holds(game), { label: step.words })
    }
    const began = game.time
    await game.tickUntil(() => run.page.renders.view, { cap: '60s', label: 'a scene is rendered' })
    const seconds = Math.ceil(game.time - began) + leadIn
    await game.tick(Math.round((began + seconds - game.time) * run.fps))
    const metrics = game.metrics()
    const readings = await readingsOf(one, move, isTyped)
    await game.tick(RUN_ON)
    return { seconds, metrics, readings }
  })
}

function effectOf(moved: Reading[], idle: Reading[]): Reading | undefined {
  const alone = new Map(idle.map((reading) => [keyOf(reading), reading.most]))
  return moved.find((one) => one.mostAfter > Math.max(LEAST_CHANGE, MARGIN * (alone.get(keyOf(one)) ?? Infinity)))
}

const beatFor = (move: Move, reading: Reading): DraftBeat => ({
  name: `${move.words}, and ${reading.words}`,
  guards: [...reading.guards(rounded(reading.mostAfter / 2)), `cap: '${WATCH}s'`],
  lines: move.lines,
})

function sceneBeat({ seconds, metrics }: Awaited<ReturnType<typeof trial>>): DraftBeat {
  const kind = metrics.triangles > 0 ? 'triangles' : 'objects'
  if (metrics[kind] === 0) throw new Error('The page renders a scene, but there is nothing in it.')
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

/** Finds out, by playing, what a first playthrough of this page can check. */
export async function draftPlaythrough({ page, isTyped }: Pick<Start, 'page' | 'isTyped'>): Promise<Draft> {
  const blemishes = new Blemishes()
  try {
    return await draftWith({ page, isTyped, blemishes })
  } catch (error) {
    // With the script that it lacks, the game may well play.
    const failure = toFailure(error)
    const installs = blemishes.installs.map((command) => `The page needs a script from a CDN. Run: ${command}`)
    throw failure.add({ details: [...(failure.facts.details ?? []), ...installs] })
  }
}

async function draftWith({ page, isTyped, blemishes }: Omit<Start, 'opening'>): Promise<Draft> {
  const { title, opening, moves } = await afterOpening(page, blemishes, firstLook)
  const start = { page, opening, isTyped, blemishes }
  const notes: string[] = []
  const first = opening.steps.map(({ move, sign }) => ({
    name: move.words,
    guards: sign?.guards ?? [],
    lines: move.lines,
  }))
  const draft = (...last: DraftBeat[]) => ({
    checksInput: true,
    page,
    title,
    isBlank: opening.isBlank,
    beats: [...first, ...last],
    allowances: blemishes.allowances,
    installs: blemishes.installs,
    notes: [...blemishes.harmlessLines, ...notes],
  })

  let unplayed: DraftBeat[] | undefined
  for (const leadIn of LEAD_INS) {
    // A game that is left alone for long may be lost, or fail. Only the first wait has to work.
    const idle = await trial(start, leadIn, wait).catch((error: unknown) =>
      unplayed ? undefined : Promise.reject(error),
    )
    if (!idle) break
    for (const move of moves) {
      const moved = await trial(start, leadIn, move).catch((error: Error) => {
        const note = `The game fails when the player ${move.words}, so no beat does that: ${toFailure(error).reason.replaceAll(/\n\s*/g, ' ')}`
        if (!notes.includes(note)) notes.push(note)
      })
      const effect = moved && effectOf(moved.readings, idle.readings)
      if (effect) return draft(sceneBeat(idle), beatFor(move, effect))
    }
    const motion = idle.readings.find(({ mostAfter }) => mostAfter > LEAST_CHANGE)
    unplayed ??= [sceneBeat(idle), ...(motion ? [beatFor(wait, motion)] : [])]
  }
  const tried =
    moves.length > 0
      ? `Nothing was seen to change when the player ${moves.map(({ words }) => words).join(', ')}`
      : 'The game listens to no key, and its canvas cannot be clicked'
  notes.push(`${tried}. So no beat checks the controls yet: add one.`)
  return { ...draft(...unplayed!), checksInput: false }
}

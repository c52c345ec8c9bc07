import { relative } from 'node:path'
import type { Expedition } from '../../explore/expedition.ts'
import type { Finding } from '../../explore/findings.ts'
import { show } from '../../text/wording.ts'
import { count, excuseLine, plain, type Colors } from '../lines.ts'

const BAR = 30
const MOST_NOTES = 6

/** The files that were written, from the working folder. */
export interface Written {
  page?: string
  traces: Map<Finding, string>
  /** Why some were not. */
  problem?: string
}

/** From 0 to 1. */
export function shareDone(expeditions: Expedition[], budget: number): number {
  const shareOf = ({ isDone, broken, spent }: Expedition) => (isDone || broken ? 1 : Math.min(spent / budget, 0.99))
  return expeditions.reduce((sum, each) => sum + shareOf(each), 0) / expeditions.length
}

export function progressLine(c: Colors, expeditions: Expedition[], budget: number): string {
  const share = shareDone(expeditions, budget)
  const full = Math.floor(BAR * share)
  const strays = expeditions.reduce((sum, each) => sum + each.strays, 0)
  const found = expeditions.reduce((sum, each) => sum + each.findings.length, 0)
  const bar = `${'█'.repeat(full)}${c.dim('░'.repeat(BAR - full))}`
  return ` ${bar} ${Math.floor(100 * share)}%  ${count(strays, 'stray')}${found > 0 ? c.red(`  ${count(found, 'finding')}`) : ''}`
}

/** 'then "unlocks the gate" fails: …' */
export const sequelOf = ({ reason }: Finding): string => `then ${reason.replace(/^The /, 'the ')}`

export function coverageOf({ coverage, strays, spent }: Expedition): string {
  const { patches, untried } = coverage
  const covered = patches.filter(({ isCovered }) => isCovered).length
  const left = [count(untried.targets.length, 'target'), count(untried.verbs.length, 'verb')]
  if (untried.buttons.length > 0) left.push(count(untried.buttons.length, 'button'))
  return [
    `${count(strays, 'stray')} in ${Math.round(spent)} s of game time`,
    ...(patches.length > 0 ? [`${Math.floor((100 * covered) / patches.length)}% of the ground covered`] : []),
    `never tried: ${left.join(', ')}`,
  ].join('; ')
}

export function exploreLines(
  c: Colors,
  expeditions: Expedition[],
  written: Written,
  { isInterrupted, isRepeat }: { isInterrupted: boolean; isRepeat: boolean },
): string[] {
  const found = expeditions.flatMap(({ findings }) => findings).length
  const broken = expeditions.filter((each) => each.broken).length
  const nothing = isRepeat ? 'The finding does not repeat' : 'Nothing was found'
  const verdicts = [
    ...(found > 0 ? [c.red(count(found, 'finding'))] : broken < expeditions.length ? [c.green(nothing)] : []),
    ...(broken > 0 ? [c.red(`${count(broken, 'walkthrough')} failed, and could not be explored`)] : []),
    ...(isInterrupted ? [c.yellow('interrupted')] : []),
  ]
  return [
    ...expeditions
      .filter(({ tour, broken: run }) => tour || run)
      .flatMap((each) => linesOf(c, each, written, isRepeat)),
    '',
    ` ${verdicts.join('; ')}`,
    ...(written.page ? [` ${c.dim('map')}  ${plain(written.page)}`] : []),
    ...(written.problem ? [` ${c.yellow(`A page could not be written: ${plain(written.problem)}`)}`] : []),
  ]
}

function linesOf(c: Colors, expedition: Expedition, { traces }: Written, isRepeat: boolean): string[] {
  const { subject, broken, findings, notes } = expedition
  const { playthrough, variant } = subject
  const facts = [variant.build && `build ${variant.build.name}`, `seed ${variant.seed}`, `${variant.fps} fps`]
  const about = [...facts.filter(Boolean), relative(process.cwd(), playthrough.file)].join(', ')
  const heading = ['', ` ${c.bold(plain(playthrough.name))}  ${c.dim(plain(about))}`]
  if (broken) {
    const { beat, message } = broken.failure!
    return [
      ...heading,
      ` ${c.red('✗')} the walkthrough fails by itself, at ${plain(show(beat))}, and is not explored`,
      ...message.split('\n').map((line, index) => `   ${(index === 0 ? c.red : c.dim)(plain(line))}`),
      `   ${c.dim('repeat')}  ${plain(broken.repeat)}`,
    ]
  }
  return [
    ...heading,
    ...(isRepeat ? [] : [` ${c.dim(coverageOf(expedition))}`]),
    ...[...notes].slice(0, MOST_NOTES).map((note) => excuseLine(c, note)),
    ...findings.flatMap((finding) => findingLines(c, finding, traces.get(finding))),
  ]
}

function findingLines(c: Colors, finding: Finding, trace: string | undefined): string[] {
  const { kind, beat, steps, hint, repeat } = finding
  const [first, ...rest] = sequelOf(finding).split('\n')
  return [
    '',
    ` ${c.red('✗')} ${c.bold(kind)}, after ${plain(show(beat))}`,
    ...steps.map((step) => `     ${c.cyan(plain(step))}`),
    `   ${c.red(plain(first))}`,
    ...[...rest, ...(hint ? [hint] : [])].map((line) => `   ${c.dim(plain(line))}`),
    `   ${c.dim('repeat')}  ${plain(repeat)}`,
    ...(trace ? [`   ${c.dim('trace')}   ${plain(trace)}`] : []),
  ]
}

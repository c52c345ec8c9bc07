import { relative } from 'node:path'
import { BOOT } from '../beats/results.ts'
import type { Variant } from '../session/host.ts'
import { commandLine } from '../sweep/command-line.ts'
import type { Pool } from '../sweep/pool.ts'
import type { Listed, Setting } from '../sweep/protocol.ts'
import { argumentsFor } from '../sweep/repeat.ts'
import { playRun, type SweptRun } from '../sweep/swept-run.ts'
import { show } from '../text/wording.ts'
import { Coverage } from './coverage.ts'
import { isReached, type Discovery } from './discoveries.ts'
import { wordsFor, type Finding } from './findings.ts'
import { Inquiry } from './inquiry.ts'
import { confirm, endingFor, type Proof } from './judge.ts'
import { Planner, type Plan } from './planner.ts'
import type { Errand, ErrandJob, Outcome, Stray, Tour } from './protocol.ts'
import type { Send } from './remedies.ts'
import { isSameElsewhere, passageOf, signOf, type Sign } from './signs.ts'
import { isMove } from './steps.ts'
import { encode, type Token } from './token.ts'
import { Walls, type Breach } from './walls.ts'

export interface Subject {
  playthrough: Listed
  /** Its name, if its file has others. */
  only?: string
  variant: Variant
}

export interface Means {
  pool: Pool
  setting: Setting
  /** Whether each finding gets a trace. */
  traces: boolean
  /** What has been reported so far, for any playthrough. */
  told: Sign[]
  onProgress(): void
}

/**
 * Errands are planned so many at a time, whatever the number of workers, so that this has no say in the findings.
 * `seconds` is a first guess at a stray's length.
 */
const ROUND = { errands: 8, discoveries: 2, seconds: 15 }
const MOST_FINDINGS = 20

/** The exploring of one run of one playthrough. */
export class Expedition {
  readonly subject: Subject
  readonly findings: Finding[] = []
  readonly coverage = new Coverage()
  /** What could not be judged, and why. */
  readonly notes = new Set<string>()
  /** The walkthrough's own run, if that failed. */
  broken: SweptRun | undefined
  tour: Tour | undefined
  strays = 0
  isDone = false
  readonly #means: Means
  #inquiry: Inquiry | undefined
  #strayed = 0
  #budget = Infinity

  constructor(subject: Subject, means: Means) {
    this.subject = subject
    this.#means = means
  }

  /** Game seconds. What confirms a finding is not counted, and suspicions that come to nothing cannot use up the search. */
  get spent(): number {
    return this.#strayed + Math.min(this.#inquiry?.spent ?? 0, Math.floor(this.#budget / 2))
  }

  async explore(budget: number, seed: string): Promise<void> {
    const tour = await this.#begin()
    if (!tour) return
    this.#budget = budget
    const planner = new Planner(tour, seed)
    this.#inquiry = new Inquiry(tour, (errand) => this.#play(errand))
    const walls = new Walls(tour.study.body?.height ?? 1)
    let usual = tour.study.seconds.reduce((sum, each) => sum + each, ROUND.seconds)
    while (this.spent < budget && this.findings.length < MOST_FINDINGS) {
      const discoveries = planner.takeDiscoveries(ROUND.discoveries, (passage) => walls.isSoft(passage))
      await this.#settle(planner, discoveries)
      const count = Math.max(1, Math.min(ROUND.errands, Math.ceil((budget - this.spent) / usual)))
      const plans = Array.from({ length: count }, () => planner.next()).filter((plan) => plan !== undefined)
      if (plans.length === 0) break
      const outcomes = await Promise.all(plans.map(({ errand }) => this.#send(errand)))
      for (const [index, plan] of plans.entries()) {
        planner.learn(plan, outcomes[index])
        walls.learn(plan.base.after, outcomes[index])
        this.#learn(plan, outcomes[index])
      }
      usual = outcomes.reduce((sum, { seconds }) => sum + seconds, 0) / outcomes.length || usual
      const suspects = plans.flatMap((plan, index) => suspectIn(plan.base.after, outcomes[index]) ?? [])
      await this.#judge(planner, suspects)
      await this.#judgeBreaches(planner, walls.takeBreaches(false))
      planner.priorities.wanted = walls.undecided
      this.#means.onProgress()
    }
    await this.#judgeBreaches(planner, walls.takeBreaches(true))
    if (this.coverage.isLame)
      this.notes.add(
        'Most walks failed, so the level was hardly explored. Does the definition need `body` or `controls`?',
      )
    this.isDone = true
  }

  /** Plays one finding again, and judges it as before. */
  async repeat({ kind, beat, steps, ending }: Token): Promise<void> {
    const after = this.#beatNames.indexOf(beat)
    if (after < 0) throw new Error(`${show(this.subject.playthrough.name)} no longer has the beat ${show(beat)}.`)
    const tour = await this.#begin()
    if (!tour) return
    const proof = await confirm(tour, this.#send, { after, steps }, { kind, ending })
    if (!('why' in proof)) await this.#tell(proof)
    this.isDone = true
  }

  get #beatNames(): string[] {
    return [BOOT, ...this.subject.playthrough.beats]
  }

  async #begin(): Promise<Tour | undefined> {
    const { pool, setting } = this.#means
    const { playthrough, variant, only } = this.subject
    const job = { playthrough, variant, verify: false, hashes: false }
    const touring = pool.withWorker((worker) => worker.explore('tour', job) as Promise<Tour>)
    const playing = pool.withWorker((worker) => playRun(worker, job, setting, only))
    const [run] = await Promise.all([playing, touring.catch(() => {})])
    if (run.failure) return void (this.broken = run)
    const tour = (this.tour = await touring)
    for (const [after, { level, offers }] of tour.stops.entries()) {
      this.coverage.offer(level, offers)
      this.coverage.walk(level, tour.study.trails[after])
    }
    return tour
  }

  readonly #send: Send = async (errand) => {
    const outcome = await this.#play(errand)
    // Whole numbers add up the same in whichever order the workers finish.
    this.#strayed += Math.ceil(outcome.seconds)
    return outcome
  }

  /** A worker that is lost twice on one errand has been brought down by the game. */
  #play(errand: Errand): Promise<Outcome> {
    const { playthrough, variant } = this.subject
    const job: ErrandJob = { playthrough, variant, study: this.tour!.study, errand }
    const isLoss = (error: Error) => error.message.startsWith('The worker was lost')
    return this.#means.pool.withWorker(async (worker) => {
      const go = () => worker.explore('errand', job) as Promise<Outcome>
      return go()
        .catch((error: Error) => (isLoss(error) ? go() : Promise.reject(error)))
        .catch((error: Error) => (isLoss(error) ? lossOf(errand, error) : Promise.reject(error)))
    })
  }

  #learn({ base, offers }: Plan, outcome: Outcome) {
    this.strays++
    this.coverage.learn(base.level, offers, outcome)
    if (outcome.excuse) this.notes.add(`A stray could not go on: ${outcome.excuse.split('\n')[0]}`)
  }

  /** Looks round in each new state, so that later strays can start from it. */
  async #settle(planner: Planner, discoveries: Discovery[]) {
    const surveys = discoveries.map(async (discovery) => {
      const { base, ways } = discovery
      for (const way of ways) {
        const outcome = await this.#send({ ...way, ending: 'survey' })
        const { survey } = outcome
        if (survey && isReached(discovery, outcome, this.tour!.study.body?.height ?? 1)) return { base, way, survey }
      }
      return undefined
    })
    for (const found of await Promise.all(surveys)) {
      if (!found) continue
      const { base, way, survey } = found
      planner.add({ ...way, depth: base.depth + 1, level: base.level }, survey, base)
      this.coverage.offer(base.level, survey.offers)
    }
  }

  async #judge(planner: Planner, suspects: Proof[], evidence?: string) {
    for (const verdict of await this.#inquiry!.examineAll(suspects)) {
      if ('why' in verdict) {
        const beat = show(this.#beatNames[verdict.stray.after])
        const note = `After ${beat}, the walkthrough fails if the player only waits or steps aside, so a soft lock cannot be told.`
        if (verdict.why === 'brittle') this.notes.add(note)
        continue
      }
      const { sign, stray, outcome } = verdict
      if (outcome.escape && !outcome.escape.through) planner.priorities.keepOffEdges()
      if (!isMove(stray.steps.at(-1)!)) planner.priorities.refrainFrom(stray.steps.at(-1)!)
      else if (sign.at && sign.kind !== 'through-wall') planner.priorities.keepOff(sign.at)
      await this.#tell(verdict, evidence)
    }
  }

  async #judgeBreaches(planner: Planner, breaches: Breach[]) {
    for (const { stray, evidence, outcome } of breaches.slice(0, MOST_FINDINGS - this.findings.length))
      await this.#judge(planner, [{ sign: passageOf(outcome)!, stray, outcome }], evidence)
  }

  async #tell(proof: Proof, evidence?: string) {
    if (this.#means.told.some((sign) => isSameElsewhere(sign, proof.sign, this.tour!.study))) return
    this.#means.told.push(proof.sign)
    const { playthrough, variant, only } = this.subject
    const { launch, project } = this.#means.setting
    const { after, steps } = proof.stray
    const [beat, ending] = [this.#beatNames[after], endingFor(proof.outcome)]
    const token = encode({ kind: proof.sign.kind, beat, steps, ending, seed: variant.seed })
    const run = argumentsFor(launch, { project, file: playthrough.file, only, variant })
    const repeat = commandLine(['explore', ...run, '--repeat', token])
    const finding: Finding = { ...wordsFor(proof, evidence), beat, level: this.tour!.stops[after].level, repeat }
    this.findings.push(finding)
    if (!this.#means.traces) return
    const { seed, fps, build } = variant
    const heading = { name: playthrough.name, seed, fps, build: build?.name, fromSave: false, beats: [], repeat }
    const trace = { heading, file: relative(launch.root, playthrough.file).replaceAll('\\', '/') }
    finding.trace = (await this.#play({ after, steps, ending, isFresh: true, trace })).trace
  }
}

const NOTHING: Outcome = { seconds: 0, steps: [], tried: [], changes: [], trail: [], contacts: [], isLost: false }

function suspectIn(after: number, outcome: Outcome): Proof | undefined {
  const sign = signOf(outcome)
  const stray: Stray = { after, steps: outcome.steps.map(({ step }) => step) }
  return sign && { sign, stray, outcome }
}

function lossOf({ steps, offers = [], ending }: Errand, { message }: Error): Outcome {
  const all = [...steps, ...offers.flat()].map((step) => ({ step, hasFailed: false, seconds: 0 }))
  return {
    ...NOTHING,
    steps: all,
    fault: { kind: 'worker-lost', reason: message, beat: ending === 'finish' ? 'the rest' : undefined },
  }
}

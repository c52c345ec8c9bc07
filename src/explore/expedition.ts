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
import { wordsFor, type Finding } from './findings.ts'
import { confirm, endingFor, examine, type Acquittal, type Proof } from './judge.ts'
import { Planner, type Discovery, type Plan } from './planner.ts'
import type { Errand, ErrandJob, Outcome, Stray, Tour } from './protocol.ts'
import type { Send } from './remedies.ts'
import { isSameBug, isSameElsewhere, signOf, type Sign } from './signs.ts'
import { isMove, literal, type Step } from './steps.ts'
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
/** How often one sign may be examined and come to nothing. */
const MOST_ACQUITTALS = 3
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
  /** Game seconds. What confirms a finding is not counted. */
  spent = 0
  strays = 0
  isDone = false
  readonly #means: Means
  readonly #proofs: Proof[] = []
  readonly #acquitted = new Map<string, number>()
  readonly #harmless = new Set<string>()

  constructor(subject: Subject, means: Means) {
    this.subject = subject
    this.#means = means
  }

  async explore(budget: number, seed: string): Promise<void> {
    const tour = await this.#begin()
    if (!tour) return
    const planner = new Planner(tour, seed)
    const walls = new Walls(tour.study.body?.height ?? 1)
    let usual = tour.study.seconds.reduce((sum, each) => sum + each, ROUND.seconds)
    while (this.spent < budget && this.findings.length < MOST_FINDINGS) {
      await this.#settle(planner, planner.takeDiscoveries(ROUND.discoveries))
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
      await this.#examineAll(suspects)
      for (const { sign } of suspects) {
        if ((sign.kind === 'trapped' || sign.kind === 'out-of-world') && sign.at && this.#isKnown(sign))
          planner.avoid(sign.at)
      }
      await this.#examineBreaches(walls.takeBreaches(false))
      this.#means.onProgress()
    }
    await this.#examineBreaches(walls.takeBreaches(true))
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
    this.spent += Math.ceil(outcome.seconds)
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
    const surveys = discoveries.map(async ({ base, ways, changes }) => {
      for (const way of ways) {
        const outcome = await this.#send({ ...way, ending: 'survey' })
        const { survey } = outcome
        if (survey && changes.some((change) => outcome.changes.includes(change))) return { base, way, survey }
      }
      return undefined
    })
    for (const found of await Promise.all(surveys)) {
      if (!found) continue
      const { base, way, survey } = found
      planner.add({ ...way, depth: base.depth + 1, level: base.level }, survey)
      this.coverage.offer(base.level, survey.offers)
    }
  }

  #isKnown(sign: Sign, proofs = this.#proofs): boolean {
    return proofs.some((proof) => isSameBug(proof.sign, sign, this.tour!.study))
  }

  async #examineAll(suspects: Proof[]) {
    const fresh: Proof[] = []
    for (const suspect of suspects) {
      if (this.#isKnown(suspect.sign) || this.#isKnown(suspect.sign, fresh)) continue
      if ((this.#acquitted.get(keyOf(suspect.sign)) ?? 0) < MOST_ACQUITTALS) fresh.push(suspect)
    }
    const verdicts = await Promise.all(fresh.map((suspect) => this.#examine(suspect)))
    for (const [index, verdict] of verdicts.entries()) {
      if ('why' in verdict) this.#acquit(fresh[index], verdict)
      else await this.#tellIfNew(verdict)
    }
  }

  #acquit({ sign, stray: { after } }: Proof, { why, stray: { steps } }: Acquittal) {
    const [key, beat] = [keyOf(sign), show(this.#beatNames[after])]
    // A remedy speaks for its steps alone, so the same sign from others is still worth a look.
    const weight = why !== 'remedied' ? 1 : steps.length > 0 ? 1 / 8 : 0
    this.#acquitted.set(key, (this.#acquitted.get(key) ?? 0) + weight)
    if (why === 'remedied' && steps.length === 1) this.#harmless.add(literal([after, steps[0]]))
    if (why === 'brittle')
      this.notes.add(
        `After ${beat}, the walkthrough fails if the player only waits or steps aside, so a soft lock cannot be told.`,
      )
  }

  async #examineBreaches(breaches: Breach[]) {
    for (const { stray, contact, evidence } of breaches.slice(0, MOST_FINDINGS - this.findings.length)) {
      const sign: Sign = { kind: 'through-wall', marks: [contact.thing.key], at: contact.at }
      const verdict = await this.#examine({ sign, stray, outcome: NOTHING })
      if (!('why' in verdict)) await this.#tell(verdict, evidence)
    }
  }

  /** Its time is charged only if it comes to nothing. */
  async #examine(suspect: Proof) {
    let seconds = 0
    const send: Send = async (errand) => {
      const outcome = await this.#play(errand)
      seconds += Math.ceil(outcome.seconds)
      return outcome
    }
    const isHarmless = (step: Step) => this.#harmless.has(literal([suspect.stray.after, step]))
    const verdict = await examine(this.tour!, send, suspect, isHarmless)
    if ('why' in verdict) this.spent += seconds
    return verdict
  }

  /** One act may lock the game at several beats, each of which then fails in its own way. */
  async #tellIfNew(proof: Proof) {
    const actOf = ({ stray }: Proof) => literal(stray.steps.findLast((step) => !isMove(step)) ?? stray.steps)
    const isRetold = this.#proofs.some(
      (old) => old.sign.kind === 'soft-lock' && proof.sign.kind === 'soft-lock' && actOf(old) === actOf(proof),
    )
    if (isRetold || this.#isKnown(proof.sign)) this.#proofs.push(proof)
    else await this.#tell(proof)
  }

  async #tell(proof: Proof, evidence?: string) {
    this.#proofs.push(proof)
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

const keyOf = ({ kind, marks }: Sign) => [kind, ...marks].join()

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

import { Vector3 } from 'three'
import { Failure } from '../../../drivers/failure.ts'
import { place } from '../../../text/wording.ts'
import { remark } from '../../action.ts'
import { CAREFUL, HOPEFUL } from '../../route/doubt.ts'
import type { Plan } from '../../route/plan.ts'
import type { Arrival } from '../arrival.ts'
import type { Destination } from '../destination.ts'
import { Deck } from './decks.ts'
import type { Ground } from './floor.ts'
import { explainImpasse } from './impasse.ts'
import { findItinerary, type Impasse, type Itinerary, type Quest } from './itinerary.ts'
import { ride, travel } from './journey.ts'
import { Mishaps } from './mishaps.ts'
import { isPerilous } from './peril.ts'
import { Upset, type Pilot } from './pilot.ts'
import { hasSlab, questOf, type Terms } from './quest.ts'
import { floorUnder } from './trial-ground.ts'

/** How a try ended: the body is somewhere new, can walk all the way, or has no way. */
export type Verdict = 'moved' | 'on foot' | 'no way'

/** In seconds: the wait for a deck that may be pausing, that for one to show its whole way, and between searches. */
const PATIENCE = { pause: 6, round: 25, search: 0.5, unchanged: 2 }

/** Gets the body to its destination's ground by leaps, rides and ladders, where walking does not. */
export class Crossings {
  readonly #pilot: Pilot
  readonly #destination: Destination
  readonly #arrival: Arrival
  readonly #mishaps: Mishaps
  /** Where the target was, and when, as the walk began. */
  readonly #origin: { position: Vector3; time: number }
  /** Why there is no way, if more can be said than a route says. */
  #reason: string | undefined
  /** What has been tried in vain: to do better than a route, and to do without one. */
  readonly #isOver = { withRoute: false, without: false }
  /** Whether waiting has brought no safe way, so that any will do. */
  #isDesperate = false

  constructor(pilot: Pilot, destination: Destination, arrival: Arrival) {
    const { run, build } = pilot.walker
    this.#pilot = pilot
    this.#destination = destination
    this.#arrival = arrival
    this.#mishaps = new Mishaps(2 * build.height)
    this.#origin = { position: destination.target.position.clone(), time: run.time }
  }

  /** Whether to try before anything else, given what a search for a route found. */
  areCalledFor({ route }: Plan): boolean {
    const { walker } = this.#pilot
    const { decks, training, run, inputs } = walker
    if (this.#isOver[route ? 'withRoute' : 'without']) return false
    if (decks.underfoot) return true
    // Space is the jump key by default, and in many a game does something else.
    const { controls, ladders } = run.definition
    const isNamed = controls?.move === undefined ? Boolean(controls?.walk?.jump) : inputs.jump !== undefined
    const isExpected = training.jumps || (isNamed && training.mayJump) || ladders !== undefined
    return route ? isPerilous(walker, route, isExpected) : isExpected || decks.all.length > 0
  }

  /** `hasRoute` says that a route would do too, so that nothing is waited for. */
  async attempt(hasRoute: boolean): Promise<Verdict> {
    const { walker } = this.#pilot
    const kind = hasRoute ? 'withRoute' : 'without'
    if (this.#isOver[kind] || walker.mover.circle > 0) return 'no way'
    try {
      const verdict = await this.#attempt(hasRoute)
      this.#isOver[kind] = verdict === 'no way' || (verdict === 'on foot' && hasRoute)
      if (verdict === 'no way') this.#isDesperate = false
      return verdict
    } catch (thrown) {
      if (!(thrown instanceof Upset)) throw thrown
      await this.#comeDown()
      return 'moved'
    } finally {
      this.#pilot.letGo()
    }
  }

  /** Undefined if there is nothing to say that a route does not. */
  failure(isStuck: boolean): Failure | undefined {
    const missed = this.#mishaps.failure('There is no other way')
    if (missed || isStuck || this.#reason === undefined) return missed
    return new Failure('unreachable', `it is unreachable: ${this.#reason}.`)
  }

  async #attempt(hasRoute: boolean): Promise<Verdict> {
    const pilot = this.#pilot
    const { walker } = pilot
    const { run, decks, training } = walker
    const began = run.time
    const isEquipped = () => training.mayJump || run.definition.ladders !== undefined || decks.all.length > 0
    const isPatient = () => {
      const isShowing = decks.all.some(
        ({ timetable }) => !timetable.period && run.time - timetable.movedAt < PATIENCE.pause,
      )
      const mayPause = training.jumps || decks.all.length > 0 || hasSlab(walker, this.#destination)
      return !hasRoute && mayPause && run.time - began < PATIENCE[isShowing ? 'round' : 'pause']
    }
    await training.learnJump(pilot)
    while (!isEquipped() && isPatient()) if (await this.#idle()) return 'moved'
    if (!isEquipped()) return 'no way'
    decks.areNeeded = true

    for (let searched: string | undefined; ;) {
      await training.learnJump(pilot)
      if (!(await training.learnSkill(pilot, walker.isRunning))) return 'no way'
      const state = this.#state()
      const found = state === searched ? undefined : await this.#search()
      searched = state
      if (found?.itinerary) return this.#follow(found.quest, found.itinerary)
      if (training.hasMore && !decks.underfoot) await training.learnMore(pilot)
      else if (!this.#isDesperate && isPatient()) {
        if (await this.#idle()) return 'moved'
      } else if (!hasRoute && this.#forgetTraining()) searched = undefined
      else if (!this.#isDesperate) this.#isDesperate = true
      else {
        const last = found ?? (await this.#search())
        this.#reason = last?.impasse && explainImpasse(walker, last.quest, last.impasse)
        return 'no way'
      }
    }
  }

  /** The game may have changed the jump since an earlier walk tried it. Says whether it is to be tried again. */
  #forgetTraining(): boolean {
    const { walker } = this.#pilot
    const floor = floorUnder(walker)
    const canTry = floor !== undefined && !floor.carrier && floor.room(walker.feet) > 0
    return canTry && walker.training.forgetOlderThan(this.#origin.time)
  }

  /** All that a search depends on, as far as it may change while the body stands and watches. */
  #state(): string {
    const { decks, training, changes, build, isRunning, run } = this.#pilot.walker
    const coarse = (point: Vector3) => point.clone().divideScalar(build.radius).round().toArray()
    const ways = decks.all.map(({ box, timetable }) => [
      coarse(box.min),
      coarse(box.max),
      timetable.period ? 'known' : Math.floor(run.time / PATIENCE.unchanged),
    ])
    const target = coarse(this.#destination.target.position)
    return String([changes, training.styles(isRunning).length, this.#isDesperate, target, ways])
  }

  async #search(): Promise<{ quest: Quest; itinerary?: Itinerary; impasse?: Impasse } | undefined> {
    const { terrain, build } = this.#pilot.walker
    let first: { quest: Quest; impasse: Impasse } | undefined
    // The careful mesh has all that is drawn, and what may not be solid is tried only if that gives no way.
    const passes: Pick<Terms, 'boldness' | 'usesPerches'>[] = [
      { boldness: CAREFUL, usesPerches: false },
      { boldness: terrain.hasFlimsy ? HOPEFUL : CAREFUL, usesPerches: true },
    ]
    for (const pass of passes) {
      const quest = questOf(this.#pilot, this.#destination, {
        ...pass,
        isDesperate: this.#isDesperate,
        isTargetMoving: this.#origin.position.distanceTo(this.#destination.target.position) > build.radius,
        isBarred: (crossing) => this.#mishaps.bars(crossing),
      })
      if (!quest || (first?.quest.mesh === quest.mesh && quest.perches.length === 0)) continue
      const found = await findItinerary(quest)
      if (Array.isArray(found)) return { quest, itinerary: found }
      first ??= { quest, impasse: found }
    }
    return first
  }

  /** Stands for a moment. Says whether the target has come within reach meanwhile. */
  async #idle(): Promise<boolean> {
    const pilot = this.#pilot
    const { walker } = pilot
    const { run, decks, training, build } = walker
    const floor = decks.underfoot?.at(run.time)
    const ground = training.styles(walker.isRunning).at(0)?.skill.ground
    if (floor) pilot.takeOver(floor)
    for (const last = run.time + PATIENCE.search; run.time < last;) {
      if (floor && ground)
        await pilot.toward(floor.follow(floor.box.getCenter(new Vector3()), run.time), ground, build.radius)
      else {
        walker.mover.brake()
        await walker.tick()
      }
    }
    return this.#arrival.check(true)
  }

  async #follow(quest: Quest, itinerary: Itinerary): Promise<Verdict> {
    const pilot = this.#pilot
    const { run, feet } = pilot.walker
    const { target } = this.#destination
    const { length } = itinerary
    const end = itinerary.at(-1)?.to ?? quest.start
    const isOffMesh = end instanceof Deck || quest.perches.some((perch) => perch === end)
    if (length === 0 && !isOffMesh) return 'on foot'
    run.measures.hasCrossed = true
    const places = itinerary.flatMap(({ crossing }) => [crossing.start, crossing.aim])
    run.measures.intent = { target: target.position.clone(), route: [feet, ...places] }
    const text = `route to ${target.label}, by ${length} crossing${length === 1 ? '' : 's'}`
    if (length > 0) run.log.write('action', { type: 'route', text })

    const ending = await travel(pilot, quest, itinerary)
    if (typeof ending === 'object') {
      remark(run, ending.mishap)
      this.#mishaps.add(ending.crossing, ending.mishap)
      await this.#comeDown()
      this.#forgetTraining()
    } else if (ending === 'done' && isOffMesh) {
      await ride(pilot, end as Ground, this.#destination, quest.means.styles[0].skill.ground, () =>
        this.#arrival.check(false),
      )
    }
    return 'moved'
  }

  /** Waits until the body stands again, wherever it has fallen or been put. */
  async #comeDown(): Promise<void> {
    const { walker } = this.#pilot
    this.#pilot.letGo()
    walker.isCarried = true
    await walker.land()
    if (walker.motion.climb >= -walker.build.height || walker.decks.underfoot) return
    const falling = `falling still, at ${place(walker.feet)}`
    throw this.#mishaps.failure(`The body is ${falling}`) ?? new Failure('fell', `the body fell, and is ${falling}.`)
  }
}

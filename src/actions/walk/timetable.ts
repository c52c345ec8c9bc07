import { Box3, Matrix4, Vector3, type Object3D } from 'three'
import type { Run } from '../../drivers/run.ts'
import { extentOf, instancePart, isDrawn, ownParts, type Part } from '../../world/drawn.ts'
import { instancesOf } from '../../world/instances.ts'
import { asRendered } from '../../world/reading.ts'
import { toBox } from '../route/piece.ts'

/** In seconds: how much is remembered, the shortest round, and the least and the usual stretch that must repeat. */
const MEMORY = 60
const SHORTEST_ROUND = 0.5
const EVIDENCE = { least: 0.4, usual: 4 }
/** Seconds for which a thing may be trusted to go on as it is. */
const MOMENT = 0.35
/** Seconds after which one that stands still is taken to stay. */
const STOPPED = 2.5
/** Seconds until its pattern is looked for again. */
const TRUSTED = { round: 1, other: 0.15 }
const MOST_WATCHED = 256

/** Two opposite corners, which between them show any move or turn. */
type Marks = [Vector3, Vector3]
const between = (a: Marks, b: Marks) => Math.max(a[0].distanceTo(b[0]), a[1].distanceTo(b[1]))

/** Where one mesh or instance has been, and so where it will be. Times are the run's. */
export class Timetable {
  readonly part: Part
  /** Its box, in its own space. */
  readonly extent: Box3
  /** All the room that it has taken up. */
  readonly swept = new Box3()
  /** The furthest that any of it has been from where it was first seen, and the same for its middle. */
  readonly travel = { corner: 0, middle: 0 }
  movedAt: number
  readonly #run: Run
  readonly #step: number
  readonly #origin: Marks
  readonly #samples: { pose: Matrix4; marks: Marks }[] = []
  #notedAt = 0
  /** It repeats itself every `round` samples, or has turned back, so that sample `i` is like sample `pivot - i`. */
  #pattern: { round?: number; pivot?: number; foundAt: number } | undefined

  constructor(run: Run, part: Part, step: number) {
    this.#run = run
    this.#step = step
    this.part = part
    this.extent = toBox(extentOf(part))
    this.#origin = this.#marksOf(part.matrix)
    this.movedAt = run.time
    this.note()
  }

  get since(): number {
    return this.#notedAt - (this.#samples.length - 1) * this.#step
  }

  get isDrawn(): boolean {
    const { object, instance } = this.part
    const instances = instancesOf(object)
    const isShown = !instances || (instance! < instances.count && instances.isDrawn(instance!))
    return isShown && object.parent !== null && isDrawn(object)
  }

  /** The seconds after which it repeats itself, once it has been seen to. */
  get period(): number | undefined {
    const { round } = this.#findPattern()
    return round && round * this.#step
  }

  note(): void {
    const pose = this.#poseNow()
    const marks = this.#marksOf(pose)
    const last = this.#samples.at(-1)
    this.#notedAt = this.#run.time
    if (last && between(last.marks, marks) > marks[0].distanceTo(marks[1]) / 5000) this.movedAt = this.#notedAt
    const isFull = this.#samples.push({ pose, marks }) * this.#step > MEMORY
    if (isFull) this.#samples.shift()
    const pattern = this.#pattern
    if (pattern?.pivot !== undefined && isFull) pattern.pivot -= 2
    if (pattern && this.#notedAt - pattern.foundAt > TRUSTED[pattern.round ? 'round' : 'other'])
      this.#pattern = undefined
    this.swept.union(this.extent.clone().applyMatrix4(pose))
    const shift = marks[0].clone().add(marks[1]).sub(this.#origin[0]).sub(this.#origin[1]).length() / 2
    this.travel.middle = Math.max(this.travel.middle, shift)
    this.travel.corner = Math.max(this.travel.corner, between(marks, this.#origin))
  }

  /** Whether `poseAt` is more than a guess for that time. */
  knows(time: number): boolean {
    const now = this.#run.time
    if (time <= now + MOMENT) return time >= this.since
    return this.#likeOf(this.#indexOf(time)) !== undefined || now - this.movedAt > STOPPED
  }

  poseAt(time: number): Matrix4 {
    if (time === this.#run.time) return this.#poseNow()
    const samples = this.#samples
    const wanted = this.#indexOf(time)
    const index = this.#likeOf(wanted)
    if (index === undefined) return this.#carriedOn(wanted - (samples.length - 1))
    const [before, after] = [samples[Math.floor(index)].pose, samples[Math.ceil(index)].pose]
    return new Matrix4().fromArray(before.elements.map((each, i) => each + (index % 1) * (after.elements[i] - each)))
  }

  /** Poses that it has had, at least `spacing` from each other. */
  poses(spacing: number): Matrix4[] {
    const kept: { pose: Matrix4; marks: Marks }[] = []
    for (const sample of this.#samples) {
      if (!kept.some(({ marks }) => between(marks, sample.marks) < spacing)) kept.push(sample)
    }
    return kept.map(({ pose }) => pose)
  }

  #poseNow(): Matrix4 {
    const { object, instance } = this.part
    const instances = instancesOf(object)
    if (!instances) return new Matrix4().copy(asRendered.worldOf(object))
    return instancePart(object, instances, instance!, asRendered).matrix
  }

  #marksOf(pose: Matrix4): Marks {
    return [this.extent.min.clone().applyMatrix4(pose), this.extent.max.clone().applyMatrix4(pose)]
  }

  #indexOf(time: number): number {
    return Math.max(0, (time - this.since) / this.#step)
  }

  /** The sample that one yet to come will be like. */
  #likeOf(index: number): number | undefined {
    const last = this.#samples.length - 1
    if (index <= last) return index
    const { round, pivot } = this.#findPattern()
    if (round) return index - round * Math.ceil((index - last) / round)
    return pivot !== undefined && index <= pivot ? pivot - index : undefined
  }

  /** So many samples on from the last, at the speed that it has. */
  #carriedOn(ahead: number): Matrix4 {
    const back = Math.min(3, this.#samples.length - 1)
    const [before, last] = [this.#samples.at(-1 - back)!.pose, this.#samples.at(-1)!.pose]
    const pose = last.clone()
    for (const i of [12, 13, 14]) pose.elements[i] += ((last.elements[i] - before.elements[i]) * ahead) / (back || 1)
    return pose
  }

  #findPattern() {
    if (this.#pattern) return this.#pattern
    const marks = this.#samples.map((sample) => sample.marks)
    const last = marks.length - 1
    const count = (seconds: number) => Math.ceil(seconds / this.#step)
    // Not the longest stride, since one that leaves at one end and comes back at the other has a long one.
    const strides = marks.slice(1).map((each, i) => between(each, marks[i]))
    const moving = strides.filter((stride) => stride > 0).toSorted((a, b) => a - b)
    const tolerance = 2 * (moving[Math.floor(0.75 * moving.length)] ?? 0)

    /** How well the latest samples match those that `like` gives. A stretch in which it stood still matches nothing. */
    function misfit(length: number, like: (index: number) => number): number {
      let [sum, moved, outliers] = [0, 0, 0]
      for (let i = last; i > last - length; i--) {
        const off = between(marks[i], marks[like(i)])
        if (off > tolerance && ++outliers > length / 50) return Infinity
        sum += Math.min(off, tolerance)
        moved = Math.max(moved, between(marks[i], marks[last]))
      }
      return moved > 2 * tolerance ? sum / length : Infinity
    }
    /** The best of the first stretch of candidates that fit. */
    function firstFit(from: number, to: number, misfitOf: (candidate: number) => number): number | undefined {
      let best: { candidate: number; misfit: number } | undefined
      for (let candidate = from; candidate <= to; candidate++) {
        const found = misfitOf(candidate)
        if (found < (best?.misfit ?? Infinity)) best = { candidate, misfit: found }
        else if (best && found === Infinity) break
      }
      return best?.candidate
    }

    const least = count(EVIDENCE.least)
    const round = firstFit(count(SHORTEST_ROUND), last - least, (lag) =>
      misfit(Math.min(last - lag, Math.max(lag, count(EVIDENCE.usual))), (i) => i - lag),
    )
    const back = round ? undefined : firstFit(2 * least, last, (gap) => misfit(gap >> 1, (i) => 2 * last - gap - i))
    return (this.#pattern = { round, pivot: back && 2 * last - back, foundAt: this.#notedAt })
  }
}

/** Keeps the timetables of the things that it is asked to, between walks too. Call `stop`. */
export class Timetables {
  readonly #run: Run
  readonly #sampleTicks: number
  /** Where each begins its samples, as a tick. */
  readonly #phases = new Map<Timetable, number>()
  #unsubscribe: (() => void) | undefined

  constructor(run: Run, sampleTicks: number) {
    this.#run = run
    this.#sampleTicks = sampleTicks
  }

  /** Undefined if too many things are watched already. */
  watch(object: Object3D, instance: number): Timetable | undefined {
    const run = this.#run
    const instances = instancesOf(object)
    const part = instances ? instancePart(object, instances, instance, asRendered) : ownParts(object).at(0)
    if (!part || this.#phases.size >= MOST_WATCHED) return undefined
    const timetable = new Timetable(run, part, this.#sampleTicks / run.fps)
    this.#phases.set(timetable, run.frame % this.#sampleTicks)
    this.#unsubscribe ??= run.events.on('tick', () => {
      for (const [each, phase] of this.#phases) if (run.frame % this.#sampleTicks === phase) each.note()
    })
    return timetable
  }

  drop(timetable: Timetable): void {
    this.#phases.delete(timetable)
  }

  stop(): void {
    this.#unsubscribe?.()
  }
}

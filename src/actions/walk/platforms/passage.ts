import { Box3, Vector3 } from 'three'
import { clamp } from '../../../drivers/aim/angles.ts'
import { apart } from '../../route/grid.ts'
import type { Attempt, Rehearsal, Style } from './flight.ts'
import type { Floor, Span } from './floor.ts'
import { pointOn, type Runway } from './lines.ts'
import type { Means } from './means.ts'
import type { Solids } from './solids.ts'

/** Half the width of the box that stands for the body, in its radii: against walls, and against hazards. */
const GIRTH = { solid: 0.85, hazard: 1.1 }
/** A body that is a box reaches this many radii at its corners. */
const CORNER = 1.5
/** Steps in which an edge is felt for. */
const FEELS = 8

export interface Meeting {
  why: 'blocked' | 'hazard'
  at: Vector3
}

/** A runway, measured against the triangles themselves: where its edges truly are, and what is in the way. */
export class Passage {
  readonly runway: Runway
  readonly #means: Means
  readonly #style: Style
  readonly #floors: [Floor, Floor]
  readonly #solids: Solids
  readonly #hazards: Solids

  constructor(means: Means, style: Style, rough: Runway, from: Floor, to: Floor) {
    const { radius, height } = means.build
    const { skill, arc } = style
    this.#means = means
    this.#style = style
    this.#floors = [from, to]
    const levels = [rough.from.levelAt(rough.edge), rough.to.levelAt(rough.near)]
    const range = 1.5 * skill.pace * arc.timeDownTo(Math.min(0, levels[1] - levels[0])) + 4 * radius
    const ends = [Math.max(rough.first, rough.edge - range - skill.runUp), Math.min(rough.far, rough.near + range)]
    const box = new Box3().setFromPoints(ends.map((distance, i) => pointOn(rough, distance, levels[i])))
    box.expandByVector(new Vector3(2 * radius, height, 2 * radius)).max.y += arc.apex
    ;({ solids: this.#solids, hazards: this.#hazards } = means.solidsIn(box))

    this.runway = { ...rough }
    if (rough.edge === rough.from.to + from.shape.lip)
      this.runway.edge = this.#edgeOf(from, rough.from, rough.from.to, 1)
    if (rough.near === rough.to.from - to.shape.lip) this.runway.near = this.#edgeOf(to, rough.to, rough.to.from, -1)
    if (rough.edge === rough.near) {
      const isUnder = rough.near === rough.to.from - to.shape.lip
      this.runway.edge = this.runway.near = isUnder ? this.runway.near : this.runway.edge
    }
  }

  /** The place on the first floor at a distance along the line. */
  onFirst(distance: number): Vector3 {
    return this.#on(this.#floors[0], this.runway.from, distance)
  }

  onSecond(distance: number): Vector3 {
    return this.#on(this.#floors[1], this.runway.to, distance)
  }

  #on(floor: Floor, span: Span, distance: number): Vector3 {
    const over = clamp(distance, span.from, span.to)
    const point = pointOn(this.runway, over, span.levelAt(over))
    const level = floor.carrier ? undefined : this.#solids.levelAt(point, this.#means.build.height / 6)
    return pointOn(this.runway, distance, level ?? point.y)
  }

  /** The mesh stops short of an edge, by more or less. */
  #edgeOf(floor: Floor, span: Span, end: number, outward: number): number {
    if (floor.carrier) return end
    const { height, radius } = this.#means.build
    const level = this.#on(floor, span, end).y
    const step = (outward * 2 * floor.shape.lip) / FEELS
    for (let i = 1; i <= FEELS; i++) {
      const point = pointOn(this.runway, end + i * step, level)
      const isSafe = !this.#hazards.meets(this.#bodyAt(point, GIRTH.hazard * radius, -height / 50))
      if (!isSafe || this.#solids.levelAt(point, height / 8) === undefined) return end + (i - 1) * step
    }
    return end + FEELS * step
  }

  #bodyAt(feet: Vector3, half: number, sole: number): Box3 {
    const crown = 0.98 * this.#means.build.height
    return new Box3(new Vector3(-half, sole, -half), new Vector3(half, crown, half)).translate(feet)
  }

  /** What the body would meet in the air. */
  meets({ rise }: Attempt, { path, takeOff, landing }: Rehearsal): Meeting | undefined {
    const { radius, height } = this.#means.build
    const level = this.onFirst(takeOff).y
    const isDrop = this.#style.arc.kind === 'drop'
    // One that cannot steer does not get over the least knock.
    const girth = this.#style.skill.steers(path.at(-1)?.time ?? 1) ? GIRTH.solid : GIRTH.hazard
    let checked: Vector3 | undefined
    for (const { distance, height: over, time } of path) {
      const feet = pointOn(this.runway, distance, level + over)
      if (this.#meetsDeck(feet, time - path.at(-1)!.time))
        return { why: 'blocked', at: this.onSecond(this.runway.near) }
      if (checked && checked.distanceTo(feet) < radius / 2) continue
      checked = feet
      const isLeaving = Math.abs(distance - takeOff) < 2 * radius && over < height / 3
      const isLanding = Math.abs(distance - landing) < 2 * radius && over - rise < height / 3 && over >= rise
      const clearance = isLeaving || isLanding ? 0 : -height / 16
      const hazard = this.#hazards.meets(this.#bodyAt(feet, GIRTH.hazard * radius, clearance))
      if (hazard) return { why: 'hazard', at: hazard }
      // It slides off the ledge that it drops from.
      if (isDrop && distance < this.runway.edge + 1.5 * radius) continue
      const sole = isLeaving ? height / 12 : height / 40
      const wall = this.#solids.meets(this.#bodyAt(feet, girth * radius, sole), isLeaving || isLanding)
      if (wall) return { why: 'blocked', at: wall }
    }
    return undefined
  }

  /** The deck that it is to land on is not among the triangles. `early` is seconds before the landing, below 0. */
  #meetsDeck(feet: Vector3, early: number): boolean {
    const { carrier } = this.#floors[1]
    if (!carrier) return false
    const { radius, height } = this.#means.build
    const top = carrier.at(carrier.time + early).nearest(feet)!
    return apart(top, feet) < CORNER * radius && feet.y < top.y - height / 20 && feet.y > top.y - 1.3 * height
  }

  /** The furthest along the line that the body is clear of the second floor's side. */
  get gate(): number {
    const { radius } = this.#means.build
    const isClear = (distance: number) => this.#floors[1].room(this.onSecond(distance)) < -CORNER * radius
    const places = [1.6, 2, 2.5, 3].map((radii) => this.runway.near - radii * radius)
    return places.find(isClear) ?? places.at(-1)!
  }

  meetsOnFoot(from: number, to: number): Meeting | undefined {
    const { radius, height, step } = this.#means.build
    for (let distance = from; distance < to; distance += radius / 2) {
      const feet = distance < this.runway.near ? this.onFirst(distance) : this.onSecond(distance)
      const hazard = this.#hazards.meets(this.#bodyAt(feet, GIRTH.hazard * radius, -height / 50))
      if (hazard) return { why: 'hazard', at: hazard }
      const wall = this.#solids.meets(this.#bodyAt(feet, GIRTH.solid * radius, 1.1 * step))
      if (wall) return { why: 'blocked', at: wall }
    }
    return undefined
  }
}

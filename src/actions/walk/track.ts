import { Vector3 } from 'three'
import { wrap, yawOf } from '../../drivers/aim/angles.ts'
import { apart, shareAlong, type Build } from '../route/grid.ts'
import type { Waypoint } from '../route/line.ts'

/** What limits the speed in a bend. */
export interface Handling {
  /** Acceleration, in any direction. */
  grip: number
  turnRate: number
  speed: number
}

/** Waypoints to either side over which a bend is measured. */
const BEND = 3

/** A route, and how far along it the body has come. */
export class Track {
  readonly waypoints: Waypoint[]
  /** The distance along the route to each waypoint. */
  readonly #marks: number[] = [0]
  /** The radius of the bend at each. */
  readonly #radii: number[]
  readonly #build: Build
  /** The waypoint that the body has passed last. */
  index = 0
  covered = 0
  /** The place on the route that is nearest to the body. */
  readonly abreast = new Vector3()

  /** `onward` is where the body goes next without stopping, which makes the end a bend too. */
  constructor(waypoints: Waypoint[], build: Build, onward?: Vector3) {
    this.waypoints = waypoints.length > 1 ? waypoints : [waypoints[0], waypoints[0]]
    this.#build = build
    const points = this.waypoints.map(({ at }) => at)
    for (let i = 1; i < points.length; i++) this.#marks.push(this.#marks[i - 1] + apart(points[i - 1], points[i]))
    this.#radii = points.map((at, i) => {
      const isEnd = i === points.length - 1
      const [from, to] = [points[Math.max(0, i - BEND)], isEnd ? onward : points[Math.min(points.length - 1, i + BEND)]]
      if (!to || i === 0) return Infinity
      const bend = Math.abs(wrap(yawOf(to.clone().sub(at)) - yawOf(at.clone().sub(from))))
      // The widest arc that stays within the room, and the arc that the waypoints themselves make.
      const cut = Math.max(this.waypoints[i].room, build.radius / 2) / (1 / Math.cos(bend / 2) - 1)
      return isEnd ? cut : Math.max(cut, (apart(from, at) + apart(at, to)) / (2 * bend))
    })
  }

  get here(): Waypoint {
    return this.waypoints[this.index]
  }

  get next(): Waypoint {
    return this.waypoints[this.index + 1]
  }

  get left(): number {
    return this.#marks.at(-1)! - this.covered
  }

  runsStraight(): boolean {
    return apart(this.abreast, this.waypoints.at(-1)!.at) >= 0.95 * this.left
  }

  /** Where to hold still while a jump lifts the head to the ledge, lest the body come up under it. */
  holdFor(feet: Vector3): Vector3 | undefined {
    const { height, radius } = this.#build
    const link = this.linkWithin(2 * radius)
    const [from, to] = link ? this.waypoints.slice(link.index, link.index + 2) : []
    return from?.way === 'jump' && to.at.y - feet.y > height ? from.at : undefined
  }

  /** The next waypoint from which the way is not on foot, if it is within a distance, and how far it is. */
  linkWithin(distance: number): { index: number; distance: number } | undefined {
    for (let i = this.index; i < this.waypoints.length - 1 && this.#marks[i] - this.covered <= distance; i++) {
      if (this.waypoints[i].way !== 'walk') return { index: i, distance: this.#marks[i] - this.covered }
    }
    return undefined
  }

  /** The place with the least room within a distance ahead, and the way that the route runs there. */
  neckWithin(distance: number): { at: Vector3; direction: Vector3 } {
    const { waypoints } = this
    let neck = this.index + 1
    for (let i = neck; i < waypoints.length && this.#marks[i] <= this.covered + distance; i++) {
      if (waypoints[i].room < waypoints[neck].room) neck = i
    }
    const direction = waypoints[Math.min(neck + 1, waypoints.length - 1)].at.clone().sub(waypoints[neck - 1].at)
    return { at: waypoints[neck].at.clone(), direction: direction.setY(0).normalize() }
  }

  /** Moves on to the nearest stretch within `range`. It never goes back, nor past a link until the body is at its level. */
  advance(feet: Vector3, range: number): void {
    const { waypoints } = this
    const marks = this.#marks
    const point = new Vector3()
    const limit = this.covered + range
    let least = Infinity
    for (let i = this.index; i < waypoints.length - 1 && (marks[i] <= limit || least === Infinity); i++) {
      const [from, to] = [waypoints[i].at, waypoints[i + 1].at]
      const share = shareAlong(from, to, feet)
      const distance = apart(point.copy(from).lerp(to, share), feet)
      if (distance <= least) {
        least = distance
        this.index = i
        this.covered = marks[i] + share * (marks[i + 1] - marks[i])
        this.abreast.copy(point)
      }
      if (waypoints[i].way !== 'walk' && !this.#isAcross(feet, i)) break
    }
  }

  #isAcross(feet: Vector3, link: number): boolean {
    const { height } = this.#build
    const [from, to] = [this.waypoints[link].at, this.waypoints[link + 1].at]
    const above = feet.y - to.y
    if (from.y - to.y > height / 4) return above < Math.max(height / 4, from.y - to.y - height / 2)
    return above > -height / 8 && shareAlong(from, to, feet) > 0.7
  }

  /** The place this much further on, but no further than the far end of a link, and the least room on the way there. */
  ahead(distance: number): { at: Vector3; room: number; ends: boolean } {
    const { waypoints } = this
    const marks = this.#marks
    const mark = this.covered + distance
    let room = waypoints[this.index].room
    for (let i = this.index; i < waypoints.length - 1; i++) {
      const [from, to] = [waypoints[i], waypoints[i + 1]]
      room = Math.min(room, to.room)
      if (marks[i + 1] >= mark) {
        return { at: from.at.clone().lerp(to.at, (mark - marks[i]) / (marks[i + 1] - marks[i])), room, ends: false }
      }
      // The body may rest on a lip for as long as any of it is over it.
      if (from.way !== 'walk') return { at: to.at.clone().lerp(from.at, -0.5), room, ends: false }
    }
    return { at: waypoints.at(-1)!.at, room, ends: true }
  }

  /** The most that the body may go now, to make the bends ahead and to stop `short` of the end, if it is to stop. */
  speedLimit({ grip, turnRate, speed }: Handling, short: number | undefined): number {
    if (grip === Infinity) return Infinity
    const allowing = (then: number, distance: number) => Math.sqrt(then ** 2 + 2 * grip * Math.max(0, distance))
    let most = short === undefined ? Infinity : allowing(0, Math.max(this.left - short, this.#build.radius / 10))
    const horizon = this.covered + speed ** 2 / (2 * grip) + 2 * this.#build.radius
    for (let i = this.index + 1; i < this.waypoints.length && this.#marks[i] <= horizon; i++) {
      const radius = this.#radii[i]
      const then = Math.min(Math.sqrt(1.5 * grip * radius), turnRate * radius)
      most = Math.min(most, allowing(then, this.#marks[i] - this.covered))
    }
    return most
  }
}

// Turns the ground into places to walk to, and walls and edges to push against.

import { Vector3 } from 'three'
import type { Run } from '../../drivers/run.ts'
import { boundsOfPart } from '../../world/bounds.ts'
import type { Part } from '../../world/drawn.ts'
import type { Offer, Study, Thing } from '../protocol.ts'
import { placeOf, rounded, type Step } from '../steps.ts'
import { groundAround, type Cell, type Ground } from './ground.ts'
import { thingOf } from './things.ts'

type Body = NonNullable<Study['body']>

/** In heights of the body. */
const CELL = 0.3
const PATCH = 1.2
const STRETCH = 1.6
const RUN_UP = 0.45
const REACH = 0.2
const BEYOND = { wall: 1.3, edge: 1, void: 6 }
const NARROWEST = 0.35
/** The kinds of wall that are also backed into. */
const MOST_BACKED = 4
/** A level that is too large for one look gets coarser ones too. */
const ZOOMS = [1, 3, 9]

export function groundOffers(run: Run, body: Body, feet: Vector3): Offer[] {
  const offers: Offer[] = []
  for (const [index, zoom] of ZOOMS.entries()) {
    const ground = groundAround(run, body, feet, zoom * CELL * body.height)
    const maker = new OfferMaker(run, body, zoom)
    const walls = maker.walls(ground)
    const backed = body.backs && index === 0 ? backingInto(walls) : []
    const found = [...maker.patches(ground), ...walls, ...backed, ...maker.edges(ground)]
    for (const offer of found) offers.push({ ...offer, key: `${zoom} ${offer.key}`, rank: offer.rank - index / 4 })
    if (!ground.isCut) break
  }
  return offers
}

/** Many a game looks for walls only ahead. One wall of each of the commonest kinds shows that. */
function backingInto(walls: Offer[]): Offer[] {
  const commonest = groupsOf(walls, ({ kinds }) => kinds![0]).sort(([, a], [, b]) => b.length - a.length)
  return commonest.slice(0, MOST_BACKED).map(([kind, offers]) => {
    const offer = offers.reduce((best, each) => (each.rank < best.rank ? each : best))
    const [walk, [, goal]] = offer.steps
    return { ...offer, key: `wall ${kind} backward`, steps: [walk, ['headFor', goal, { backward: true }]] }
  })
}

function groupsOf<T>(items: T[], keyOf: (item: T) => string): [string, T[]][] {
  const groups = new Map<string, T[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (!groups.get(key)?.push(item)) groups.set(key, [item])
  }
  return [...groups]
}

/** The one that is nearest to the middle of them all. */
function middleOf<T>(items: T[], placeOfItem: (item: T) => Vector3): T {
  const middle = items.reduce((sum, item) => sum.add(placeOfItem(item)), new Vector3()).divideScalar(items.length)
  const off = (item: T) => placeOfItem(item).distanceToSquared(middle)
  return items.reduce((best, item) => (off(item) < off(best) ? item : best))
}

class OfferMaker {
  readonly #run: Run
  readonly #body: Body
  readonly #zoom: number
  readonly #things = new Map<Part, Thing & { middle: Vector3; width: number }>()

  constructor(run: Run, body: Body, zoom: number) {
    this.#run = run
    this.#body = body
    this.#zoom = zoom
  }

  /** One for each kind of ground in each square, so that a small odd tile is not passed over. */
  patches({ cells }: Ground): Offer[] {
    const span = this.#zoom * PATCH * this.#body.height
    const keyOf = ({ at, part }: Cell) => `ground ${this.#squareOf(at, span)} ${part && this.#thing(part).kinds[0]}`
    return groupsOf(
      cells.filter(({ isCramped }) => !isCramped),
      keyOf,
    ).map(([key, group]) => {
      const { at, isRaised, part } = middleOf(group, (cell) => cell.at)
      const rank = (isRaised ? 1.5 : 0) + (group.length < 3 ? 1 : 0)
      const kinds = part && this.#thing(part).kinds
      return { key, sort: 'ground', steps: [this.#walkTo(at)], rank, at: this.#place(at), span, kinds }
    })
  }

  walls({ walls, cells }: Ground): Offer[] {
    const { height } = this.#body
    const side = this.#zoom * CELL * height
    const cellOf = (at: Vector3) => this.#squareOf(at, side)
    const roomy = new Set(cells.flatMap(({ at, isCramped }) => (isCramped ? [] : cellOf(at))))
    const hasRunUp = ({ from, hit }: Ground['walls'][number]) =>
      roomy.has(cellOf(from.at.clone().addScaledVector(hit.normal.clone().setY(0).normalize(), side)))
    const wide = walls.filter((wall) => this.#thing(wall.hit.part).width >= NARROWEST * height && hasRunUp(wall))
    const keyOf = ({ from, hit }: Ground['walls'][number]) => {
      const { key, middle } = this.#thing(hit.part)
      const facing = Math.round((2 * Math.atan2(hit.normal.x, hit.normal.z)) / Math.PI + 4) % 4
      const offset = hit.point.clone().sub(middle).setY(from.at.y)
      return `wall ${key} ${facing} ${this.#squareOf(offset, this.#zoom * STRETCH * height)}`
    }
    const things = new Set(wide.map(({ hit }) => this.#thing(hit.part)))
    const kin = new Map(groupsOf([...things], ({ kinds }) => kinds[0]))
    const faces = new Set<string>()
    const stretches = groupsOf(wide, keyOf).sort(([, a], [, b]) => b.length - a.length)
    return stretches.flatMap(([key, group]) => {
      const { from, hit } = middleOf(group, (wall) => wall.hit.point)
      const { kinds, label } = this.#thing(hit.part)
      // A thing of a rare kind comes first, and the widest stretch of each of its faces.
      const face = key.replace(/ \S+$/, '')
      const commonness = Math.min(0.75, Math.log2(kin.get(kinds[0])!.length) / 8) + (faces.has(face) ? 0.5 : 0)
      faces.add(face)
      const way = hit.normal.clone().setY(0).normalize().negate()
      const rank = (from.isRaised ? 1.5 : 0) + commonness - 0.5
      const foot = hit.point.clone().setY(from.at.y)
      return this.#pushes({ key, sort: 'wall', rank, kinds, label }, foot, way, BEYOND.wall)
    })
  }

  edges({ edges, cells }: Ground): Offer[] {
    const { height } = this.#body
    const span = this.#zoom * STRETCH * height
    const squares = new Set(cells.map(({ at }) => this.#squareOf(at.clone().setY(0), span)))
    const keyOf = ({ from, way }: Ground['edges'][number]) => `edge ${this.#squareOf(from.at, span)} ${way.x} ${way.z}`
    return groupsOf(
      edges.filter(({ from }) => !from.isCramped),
      keyOf,
    ).flatMap(([key, group]) => {
      const { from, way, below } = middleOf(group, (edge) => edge.from.at)
      const isLast = !squares.has(
        this.#squareOf(
          from.at
            .clone()
            .setY(0)
            .addScaledVector(way, 1.5 * span),
          span,
        ),
      )
      const beyond = (isLast ? BEYOND.void : BEYOND.edge) + (this.#zoom - 1) * CELL
      const kinds = below && this.#thing(below).kinds
      return this.#pushes({ key, sort: 'edge', rank: from.isRaised ? 1.5 : -0.5, kinds }, from.at, way, beyond)
    })
  }

  /** At a walk, and once all else has been tried, at a run and with jumps. */
  #pushes(offer: Omit<Offer, 'steps'>, at: Vector3, way: Vector3, beyond: number): Offer[] {
    const { height, jumps, runs } = this.#body
    const stand = at.clone().addScaledVector(way, -RUN_UP * height)
    const goal = this.#place(at.clone().addScaledVector(way, beyond * height))
    const plain: Offer = { ...offer, at: this.#place(stand), steps: [this.#walkTo(stand), ['headFor', goal]] }
    if (!jumps && !runs) return [plain]
    const wild: Step = ['headFor', goal, { ...(runs && { run: true }), ...(jumps && { jump: true }) }]
    return [plain, { ...plain, key: `${offer.key} wildly`, rank: offer.rank + 2.5, steps: [plain.steps[0], wild] }]
  }

  #walkTo(at: Vector3): Step {
    return ['walkTo', this.#place(at), { reach: rounded(REACH * this.#body.height, 10 * this.#body.height) }]
  }

  #place(at: Vector3) {
    return placeOf(at, this.#body.height)
  }

  #squareOf({ x, y, z }: Vector3, span: number): string {
    return [x / span, y / (this.#zoom * this.#body.height), z / span].map((value) => Math.round(value) + 0).join()
  }

  #thing(part: Part) {
    let known = this.#things.get(part)
    if (known) return known
    const box = boundsOfPart(part)
    const { x, z } = box.getSize(new Vector3())
    known = {
      ...thingOf(this.#run, part, this.#body.height),
      middle: box.getCenter(new Vector3()),
      width: Math.max(x, z),
    }
    this.#things.set(part, known)
    return known
  }
}

import { Box3, Matrix4, Vector3, type Object3D } from 'three'
import { yawOfObject } from '../../drivers/aim/angles.ts'
import { HUMAN_HEIGHT, isFirstPerson, skipTest, surroundings } from '../../drivers/aim/body.ts'
import { gazeOf } from '../../drivers/aim/view.ts'
import type { Controls } from '../../drivers/controls.ts'
import { bodyOf } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { boundsOf, boundsOfPart } from '../../world/bounds.ts'
import { drawnParts } from '../../world/drawn.ts'
import type { Hit } from '../../world/rays.ts'
import type { Build } from '../route/grid.ts'

/** The body's size and where its feet are, as far as looks can tell. */
export interface Stature {
  height: number
  /** Undefined for a body that is not drawn. */
  radius?: number
  /** From the feet up to the body's position. */
  lift: number
  /** Whether anything is drawn underfoot. */
  grounded: boolean
}

/** In heights of the body: a person's, and the most that any game's body is likely to manage. */
const USUAL = { radius: 0.18, step: 0.25, jump: 0.65, slope: 0.87 }
const BOLD = { radius: 0.11, step: 0.4, headroom: 0.7, slope: 1.1 }
/** The head is a little above the eye. */
const CROWN = 1.06
const DOWN = new Vector3(0, -1, 0)

export function measure(run: Run): Stature {
  const { object, position } = bodyOf(run)
  const guess = (run.definition.controls?.walk?.radius ?? USUAL.radius * HUMAN_HEIGHT) / USUAL.radius
  if (isFirstPerson(run)) {
    const eye = gazeOf(run).origin
    const ground = groundUnder(run, eye)
    const level = ground?.point.y ?? undrawnLevel(run, eye.y) ?? eye.y - guess
    return { height: CROWN * (eye.y - level), lift: position.y - level, grounded: ground !== undefined }
  }

  const box = object ? ownBox(run, object) : new Box3()
  const drawn = !box.isEmpty()
  const { x, y, z } = box.getSize(new Vector3())
  const radius = drawn ? Math.max(Math.min(x, z) / 2, Math.min(USUAL.radius * y, Math.max(x, z) / 2)) : 0
  const height = Math.max(y, radius) || guess
  const bottom = drawn ? box.min.y : position.y
  const ground = groundUnder(run, position.clone().setY(bottom + 0.6 * height))
  const grounded = ground !== undefined && bottom - ground.point.y < 1.5 * height
  const level = grounded ? ground.point.y : bottom
  return {
    height: drawn ? Math.max(radius, bottom + height - level) : height,
    radius: radius || undefined,
    lift: position.y - level,
    grounded,
  }
}

/** Around the body as it faces, less the camera's things and what lies flat under it, such as a shadow or a ring. */
function ownBox(run: Run, body: Object3D): Box3 {
  const unturn = new Matrix4().makeRotationY(-yawOfObject(body))
  const boxes = drawnParts(body, (object) => object === run.view.camera).map((part) => {
    part.matrix.premultiply(unturn)
    return boundsOfPart(part)
  })
  if (boxes.length === 0) return boundsOf(body)
  const tallest = Math.max(...boxes.map(({ min, max }) => max.y - min.y))
  return boxes.filter(({ min, max }) => max.y - min.y >= tallest / 20).reduce((all, box) => all.union(box), new Box3())
}

/** The bottom of a sky dome is no ground: all else that is drawn stands far above it. */
function groundUnder(run: Run, from: Vector3): Hit | undefined {
  const hit = surroundings(run).cast(from, DOWN)
  if (!hit || hit.distance < 1e-6) return undefined
  const around = boundsOfPart(hit.part)
  const rise = around.max.y - from.y
  const isCentred = rise > hit.distance / 2 && around.getSize(new Vector3()).x < 3 * hit.distance
  if (!isCentred) return hit
  const others = bottomsOf(run, hit.object)
  return others.some((bottom) => bottom < from.y - hit.distance / 2) ? hit : undefined
}

function bottomsOf(run: Run, except?: Object3D): number[] {
  return drawnParts(run.view.scene, skipTest(run))
    .filter(({ object }) => object !== except)
    .map((part) => boundsOfPart(part).min.y)
}

/** Where no ground is drawn, it is the level on which most things stand. */
function undrawnLevel(run: Run, eye: number): number | undefined {
  const counts = new Map<number, number>(eye > 0 ? [[0, 1.5]] : [])
  for (const bottom of bottomsOf(run)) {
    const level = eye - Number((eye - bottom).toPrecision(3))
    if (level < eye) counts.set(level, (counts.get(level) ?? 0) + 1)
  }
  return [...counts].toSorted((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0]
}

/** What play has shown of the body. */
export interface Proven {
  /** It could not step onto anything higher. */
  step?: number
  /** The height of its jump. */
  jump?: number
}

/** The definition's `walk` is taken at its word. The rest follows from the height. */
export function buildsOf(stature: Stature, walk: Controls['walk'] = {}, canJump: boolean, proven: Proven) {
  const { height } = stature
  const radius = walk.radius ?? stature.radius ?? USUAL.radius * height
  const jump = canJump ? Math.min(walk.jump ?? USUAL.jump * height, proven.jump ?? Infinity) : 0
  const usual: Build = {
    height,
    radius,
    step: walk.step ?? proven.step ?? USUAL.step * height,
    jump,
    leap: walk.jump === undefined ? 0 : 2 * jump,
    slope: USUAL.slope,
  }
  const bold: Build = {
    ...usual,
    height: BOLD.headroom * height,
    radius: walk.radius ?? (BOLD.radius / USUAL.radius) * radius,
    step: walk.step ?? proven.step ?? BOLD.step * height,
    slope: BOLD.slope,
  }
  return { usual, bold }
}

import type { Object3D } from 'three'
import { show } from '../text/wording.ts'
import { boundsOfPart } from '../world/bounds.ts'
import { drawnParts, forEachVisible, ownParts } from '../world/drawn.ts'
import type { Part } from '../world/drawn.ts'
import { indexScene } from '../world/rays.ts'
import { asItStands } from '../world/reading.ts'
import type { Reading } from '../world/reading.ts'
import { requireScene } from './arguments.ts'
import { clearanceOf } from './clearance.ts'
import type { Piece } from './clearance.ts'

export interface Floating {
  object: Object3D
  instance?: number
  /** Of its underside over what is below: null over a void, and negative when it is sunk. */
  height: number | null
}

export interface FloatingOptions {
  /** Picks the pieces. An object counts with all that is under it, and each instance of a mesh counts alone. */
  pieces: (object: Object3D) => unknown
  /** How far a piece may be above or into its floor. Default 0.01. */
  tolerance?: number
  /** What is drawn but holds nothing up, with all that is under it: water, a shadow blob, a sky box. */
  ignore?: (object: Object3D) => unknown
}

/** What float32 vertices are off by anyway. */
const ROUNDING = 1e-6

/** The pieces that do not rest on anything drawn. */
export function findFloating(scene: Object3D, options: FloatingOptions): Floating[] {
  requireScene('findFloating', scene)
  const { pieces: matches, tolerance = 0.01, ignore } = options ?? {}
  if (typeof matches !== 'function')
    throw new TypeError(`findFloating needs a function as \`pieces\`, not ${show(matches)}`)
  if (!(Number.isFinite(tolerance) && tolerance >= 0))
    throw new RangeError(`findFloating needs a \`tolerance\` of zero or more, not ${show(tolerance)}`)

  const reading = asItStands()
  const matched: Object3D[] = []
  forEachVisible(scene, (object) => matches(object) && matched.push(object), ignore)
  const pieces = matched
    .flatMap((object) => piecesOf(object, reading, ignore))
    .filter(({ parts }) => parts.some(hasSurface))
  if (pieces.length === 0) {
    const why =
      matched.length > 0 ? `matches ${matched.length} object(s), but none draws a mesh` : 'matches no visible object'
    throw new Error(`findFloating would check nothing: \`pieces\` ${why}`)
  }

  const index = indexScene(scene, { skip: ignore, reading })
  return pieces.flatMap(({ name, ...piece }) => {
    const height = clearanceOf(piece, index, tolerance + ROUNDING)
    return height !== null && Math.abs(height) <= tolerance + ROUNDING ? [] : [{ ...name, height }]
  })
}

function piecesOf(
  object: Object3D,
  reading: Reading,
  ignore: FloatingOptions['ignore'],
): (Piece & { name: Omit<Floating, 'height'> })[] {
  if ('isInstancedMesh' in object || 'isBatchedMesh' in object) {
    return ownParts(object, reading).map((own) => ({
      name: { object, instance: own.instance },
      parts: [own],
      owns: (part) => part.object === object && part.instance === own.instance,
    }))
  }
  const parts = drawnParts(object, ignore, reading)
  const members = new Set(parts.map((part) => part.object))
  return [{ name: { object }, parts, owns: (part) => members.has(part.object) }]
}

function hasSurface(part: Part): boolean {
  return !boundsOfPart(part).isEmpty()
}

import { Vector3 } from 'three'
import type { Color, HemisphereLight, Object3D, SpotLight } from 'three'
import { worldPosition } from '../bounds.ts'
import type { Reading } from '../reading.ts'

/** Adds to the RGB in `light` what a matt surface gets at a point. */
export type Lamp = (point: Vector3, normal: Vector3, light: Float64Array) => void

/** `legacy` is three before r155, whose lights were π times as bright and did not fade with the square of distance. */
export function lampOf(object: Object3D, reading: Reading, legacy: boolean): Lamp | undefined {
  const { color, intensity, target, distance, decay } = object as SpotLight
  if (!('isLight' in object) || !(intensity > 0)) return undefined
  const power = legacy ? intensity : intensity / Math.PI
  const add = (light: Float64Array, { r, g, b }: Color, share: number) => {
    light[0] += r * power * share
    light[1] += g * power * share
    light[2] += b * power * share
  }
  if ('isAmbientLight' in object) return (_point, _normal, light) => add(light, color, 1)

  const position = worldPosition(object, undefined, reading)
  const backwards = position
    .clone()
    .sub(target ? worldPosition(target, undefined, reading) : new Vector3())
    .normalize()
  if ('isHemisphereLight' in object) {
    return (_point, normal, light) => {
      const sky = normal.dot(backwards) / 2 + 0.5
      add(light, color, sky)
      add(light, (object as HemisphereLight).groundColor, 1 - sky)
    }
  }
  if ('isDirectionalLight' in object)
    return (_point, normal, light) => add(light, color, Math.max(0, normal.dot(backwards)))
  if (!('isPointLight' in object || 'isSpotLight' in object)) return undefined

  const cone = 'isSpotLight' in object ? coneOf(object as SpotLight) : undefined
  const range = distance > 0 ? distance : Infinity
  const towards = new Vector3()
  return (point, normal, light) => {
    const squared = towards.subVectors(position, point).lengthSq()
    if (squared >= range * range || normal.dot(towards) <= 0) return
    const away = Math.sqrt(squared)
    const out = away / range
    const fade = legacy
      ? (1 - out) ** decay
      : (1 - out * out * out * out) ** 2 / Math.max(decay === 2 ? squared : away ** decay, 0.01)
    add(light, color, ((fade * normal.dot(towards)) / away) * (cone?.(towards.dot(backwards) / away) ?? 1))
  }
}

function coneOf({ angle, penumbra }: SpotLight): (cosine: number) => number {
  const outer = Math.cos(angle)
  const soft = Math.max(Math.cos(angle * (1 - penumbra)) - outer, 1e-6)
  return (cosine) => Math.max(0, Math.min(1, (cosine - outer) / soft))
}

import { Vector3 } from 'three'
import type { Fog, FogExp2, Material, MeshPhysicalMaterial, Texture } from 'three'
import type { Display } from './display.ts'
import type { Lamp } from './lighting.ts'
import { slot } from './raster.ts'
import type { Paint } from './raster.ts'
import type { Sampler } from './textures.ts'

const ADDITIVE_BLENDING = 2

/** What is the same for every surface in a picture. */
export interface Atmosphere {
  display: Display
  lamps: Lamp[]
  /** Light from the camera, so that a place that is dark, or lit in ways we do not follow, can still be made out. */
  fill: number
  /** Towards the camera. */
  back: Vector3
  /** For a map: the depth at which surfaces are darkest, whatever their material. */
  floorDepth?: number
  fog?: Fog | FogExp2 | null
  samplers: Map<Texture, Sampler | undefined>
  /** Of the triangle being drawn, on the camera's side. */
  normal: Vector3
}

const UNLIT = /^is(MeshBasic|Sprite|Points|Line\w+?)(Node)?Material$/

/** Nothing for a see-through material whose shader alone knows what it covers: drawn flat, it would hide the place. */
export function paintOf(material: Material, atmosphere: Atmosphere): Paint | undefined {
  const {
    color,
    emissive,
    emissiveIntensity = 1,
    emissiveMap,
    map,
    transmission,
  } = material as Partial<MeshPhysicalMaterial>
  if ('isShadowMaterial' in material || ('isShaderMaterial' in material && material.transparent)) return undefined
  const { display, lamps, fill, back, floorDepth, normal } = atmosphere
  const base = color ? [color.r, color.g, color.b] : [0.5, 0.5, 0.5]
  const glow =
    emissive && !emissiveMap
      ? [emissive.r, emissive.g, emissive.b].map((value) => value * emissiveIntensity)
      : [0, 0, 0]
  const sample = map ? atmosphere.samplers.get(map) : undefined
  const blended = isBlended(material)
  const opacity = material.opacity * (1 - 0.8 * (transmission ?? 0))
  const unlit = isUnlit(material)
  const fog = 'fog' in material && !material.fog ? undefined : atmosphere.fog
  const haze = fog ? [fog.color.r, fog.color.g, fog.color.b].map(display) : [0, 0, 0]
  const point = new Vector3()
  const light = new Float64Array(3)

  return {
    depthTest: material.depthTest,
    depthWrite: material.depthWrite,
    additive: material.blending === ADDITIVE_BLENDING,
    shade(fragment, colour) {
      for (let i = 0; i < 3; i++) colour[i] = base[i] * fragment[slot.colour + i]
      colour[3] = opacity * fragment[slot.colour + 3]
      sample?.(fragment[slot.uv], fragment[slot.uv + 1], colour)
      colour[3] = colour[3] < material.alphaTest ? 0 : blended ? Math.min(colour[3], 1) : 1

      const headOn = 0.4 + 0.6 * Math.abs(normal.dot(back))
      let even = 1
      if (floorDepth) even = headOn * (1 - (0.5 * Math.max(fragment[slot.depth], 0)) / floorDepth)
      else if (!unlit) even = headOn * (color ? fill : 1)
      light[0] = light[1] = light[2] = even
      if (color && !unlit) {
        point.fromArray(fragment, slot.world)
        for (const lamp of lamps) lamp(point, normal, light)
      }
      const hidden = fog ? fogAt(fog, fragment[slot.depth]) : 0
      for (let i = 0; i < 3; i++) colour[i] = display(colour[i] * light[i] + glow[i]) * (1 - hidden) + haze[i] * hidden
    },
  }
}

export function isBlended(material: Material): boolean {
  return (
    material.transparent ||
    material.blending === ADDITIVE_BLENDING ||
    (material as MeshPhysicalMaterial).transmission > 0
  )
}

function isUnlit(material: Material): boolean {
  for (const flag in material) if (UNLIT.test(flag)) return true
  return false
}

function fogAt(fog: Fog | FogExp2, depth: number): number {
  if ('density' in fog) return 1 - Math.exp(-((fog.density * depth) ** 2))
  const share = Math.max(0, Math.min(1, (depth - fog.near) / (fog.far - fog.near)))
  return share * share * (3 - 2 * share)
}

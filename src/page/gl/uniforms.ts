import type { Variable } from './glsl/variables.ts'
import type { Drawn, Material } from './three.ts'

// What makes three throw as it sends a program its uniforms (WebGLUniforms.js and WebGLMaterials.js).

const isObject = (value: unknown): value is Record<PropertyKey, any> => typeof value === 'object' && value !== null

/** WebGL takes any iterable as a list of numbers. */
const isList = (value: unknown): boolean => isObject(value) && Symbol.iterator in value

function hasEach(values: any, length: number, holds: (one: any) => boolean): boolean {
  for (let i = 0; i < length; i++) if (!holds(values?.[i])) return false
  return true
}

const isPresent = (value: unknown): boolean => value !== undefined && value !== null
const isAnything = () => true
const isVector = (value: any) => value?.x !== undefined || value?.r !== undefined || isList(value)
const isMatrix = (value: any) => value?.elements !== undefined || isList(value)
const isTextureOrNone = (value: unknown) => !value || isObject(value)
const canFlatten = (value: any) => typeof value?.toArray === 'function'

/** The test of whether three can send a value to a uniform. */
function testFor({ type, length }: Variable): (value: any) => boolean {
  if (/^(float|u?int|bool)$/.test(type)) return length ? isList : isAnything
  if (/^[iu]?sampler/.test(type)) return length ? isPresent : isTextureOrNone
  if (!/^([iub]?vec|mat)\d$/.test(type)) return length ? (value) => hasEach(value, length, isPresent) : isPresent
  if (!length) return type.startsWith('mat') ? isMatrix : isVector
  if (/^[iub]/.test(type)) return isList
  return (value) => isPresent(value?.[0]) && (!isObject(value[0]) || hasEach(value, length, canFlatten))
}

function describe(value: unknown): string {
  if (Array.isArray(value)) return `an array of ${value.filter(isPresent).length} values`
  if (isObject(value)) return 'an object of another kind'
  return typeof value === 'string' ? JSON.stringify(value) : String(value)
}

/** Says what is wrong with a material's uniforms, if three would throw on them. */
export type UniformCheck = (uniforms: Record<string, any>) => string | undefined

export function uniformCheckOf(variables: Variable[]): UniformCheck {
  const tests = variables.map((variable) => ({ ...variable, holds: testFor(variable) }))
  return (uniforms) => {
    for (const { name, type, length, holds } of tests) {
      const uniform = uniforms[name]
      if (!isPresent(uniform)) {
        if (name in uniforms) return `its uniform \`${name}\` is ${uniform}, and must be { value }`
      } else if (uniform.needsUpdate !== false && !holds(uniform.value)) {
        return `its uniform \`${name}\` is a ${type}${length ? `[${length}]` : ''}, and its value is ${describe(uniform.value)}`
      }
    }
  }
}

export function fogProblemOf({ fog }: Drawn, material: Material, uniforms: Record<string, any>): string | undefined {
  if (!fog || material.fog !== true) return
  const needed = ['fogColor', ...(fog.isFog ? ['fogNear', 'fogFar'] : fog.isFogExp2 ? ['fogDensity'] : [])]
  const missing = needed.find((name) => !uniforms[name])
  if (missing) return `it has \`fog: true\` and no uniform \`${missing}\`, which is in THREE.UniformsLib.fog`
}

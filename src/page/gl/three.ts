import type { Object3D } from 'three'

// The game's own objects, of whichever version of three it brought.

export type Drawn = Object3D & Record<string, any>
export type Renderer = Record<string, any>
export type Material = Record<string, any>

export const isDrawable = (object: Drawn): boolean =>
  object.isMesh === true || object.isLine === true || object.isPoints === true || object.isSprite === true

export const materialsOf = ({ material }: Drawn): Material[] =>
  (Array.isArray(material) ? material : [material]).filter(Boolean)

/** Before r125 a geometry could be a list of faces or vertices. */
export function vertexCountOf(geometry: Record<string, any>): number {
  if (geometry.isGeometry) return geometry.faces.length * 3 || geometry.vertices.length
  return (geometry.index ?? geometry.attributes.position)?.count ?? 0
}

/** The textures of a material: its maps and its uniforms. */
export function texturesOf(material: Material): Record<string, any>[] {
  const uniforms = Object.values<{ value?: unknown } | undefined>(material.uniforms ?? {})
  return [...Object.values(material), ...uniforms.map((uniform) => uniform?.value)].filter((value) => value?.isTexture)
}

/** The material with which a scene draws in place of an object's own. */
export const materialIn = ({ overrideMaterial }: Drawn, own: Material): Material =>
  own.allowOverride === false ? own : (overrideMaterial ?? own)

function describeObject(object: Drawn): string {
  if (object.name) return JSON.stringify(object.name)
  let named = object.parent
  while (named && !named.name) named = named.parent
  return `an unnamed ${object.type}${named ? ` in ${JSON.stringify(named.name)}` : ''}`
}

/** Such as `"fire" with its ShaderMaterial "flames"`. */
export function describeDraw(object: Drawn, material?: Material): string {
  if (!material) return describeObject(object)
  const name = material.name ? ` ${JSON.stringify(material.name)}` : ''
  return `${describeObject(object)} with its ${material.type}${name}`
}

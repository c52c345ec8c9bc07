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

import type { Mesh, Object3D } from 'three'
import { forEachVisible } from '../../world/drawn.ts'
import { show, some } from '../../text/wording.ts'
import { materialsOf } from '../../world/materials.ts'

export type FileOf = (mesh: Object3D) => string | undefined

const MOST_DATA = 3
/** Not the game's own: the first is an id, and GLTFLoader writes the second. */
const SAID_ELSEWHERE = ['id', 'name']

export const isShaped = (object: Object3D): object is Mesh => Boolean((object as Mesh).geometry)

const firstMaterialOf = (mesh: Mesh): Record<string, any> | undefined => materialsOf(mesh).find(Boolean)

export function colourOf(mesh: Mesh): string | undefined {
  return firstMaterialOf(mesh)?.color?.getHexString?.()
}

export function meshesIn(root: Object3D): Mesh[] {
  const meshes: Mesh[] = []
  forEachVisible(root, (object) => {
    if (isShaped(object)) meshes.push(object)
  })
  return meshes
}

/** What sets an object apart besides its name: its file, shape, colour, texture and data. */
export function looksOf(object: Object3D, fileOf: FileOf): string {
  const parts = isShaped(object) ? looksOfMesh(object, fileOf) : looksOfGroup(object, fileOf)
  return [...parts, dataOf(object)].filter(Boolean).join(' ')
}

function looksOfMesh(mesh: Mesh, fileOf: FileOf) {
  const material = firstMaterialOf(mesh)
  const source: unknown = material?.map?.image?.src
  const isFile = typeof source === 'string' && !/^(data|blob):/.test(source)
  const texture: string | undefined = isFile ? source.split('/').pop() : material?.map?.name
  const colour = colourOf(mesh)
  return [
    mesh.type !== 'Mesh' && mesh.type,
    fileOf(mesh) ?? (mesh.type !== 'Sprite' && mesh.geometry.type),
    colour && `#${colour}`,
    material?.name && `material ${show(material.name)}`,
    texture && `texture ${show(texture)}`,
  ]
}

function looksOfGroup(group: Object3D, fileOf: FileOf) {
  const meshes = meshesIn(group)
  if (meshes.length === 0) return [group.type]
  const files = [...new Set(meshes.flatMap((mesh) => fileOf(mesh) ?? []))]
  const held = meshes.length === 1 ? '1 mesh' : `${meshes.length} meshes`
  return [`${group.type} of ${held}`, files.length > 0 && `from ${some(files, 2)}`]
}

/** Only what a match could pick a kind of thing by. Numbers would make each object a group of its own. */
export function dataEntriesOf({ userData }: Object3D): [string, string | true][] {
  return Object.entries(userData ?? {}).filter(
    ([key, value]) => !SAID_ELSEWHERE.includes(key) && (value === true || (typeof value === 'string' && value !== '')),
  )
}

function dataOf(object: Object3D): string | undefined {
  const pairs = dataEntriesOf(object)
    .slice(0, MOST_DATA)
    .map(([key, value]) => `${key}: ${show(value).slice(0, 40)}`)
  return pairs.length > 0 ? `userData { ${pairs.join(', ')} }` : undefined
}

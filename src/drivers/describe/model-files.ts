import type { Mesh, Object3D } from 'three'
import type { Page } from '../../page/page.ts'

/** Loaders leave no word of the file on what they make, so a file is known by what it holds. */
interface Model {
  hasShape?: (geometry: Mesh['geometry']) => boolean
  hasName: (name: string) => boolean
}

const textOf = (bytes: Uint8Array) => new TextDecoder().decode(bytes)

const READERS: Record<string, (bytes: Uint8Array) => Model> = {
  glb: readGlb,
  vrm: readGlb,
  gltf: (bytes) => readGltf(textOf(bytes)),
  obj: readObj,
  fbx(bytes) {
    const text = textOf(bytes)
    return { hasName: (name) => text.includes(`${name}\0\u0001Model`) || text.includes(`"Model::${name}"`) }
  },
  dae(bytes) {
    const text = textOf(bytes)
    return { hasName: (name) => text.includes(`name="${name}"`) }
  },
}

const MOST_PARTS = 50
const GLB_JSON_LENGTH_AT = 12
const GLB_JSON_AT = 20

function readGlb(bytes: Uint8Array): Model {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(GLB_JSON_LENGTH_AT, true)
  return readGltf(textOf(bytes.subarray(GLB_JSON_AT, GLB_JSON_AT + length)))
}

const keyOf = (numbers: number[]) => numbers.map((value) => Math.fround(value)).join()

/** GLTFLoader copies each accessor's bounds to its geometry, and a node's name to `userData.name`. */
function readGltf(text: string): Model {
  const { accessors = [], nodes = [] } = JSON.parse(text) as {
    accessors?: { min?: number[]; max?: number[] }[]
    nodes?: { name?: string }[]
  }
  const boxes = new Set(accessors.map(({ min = [], max = [] }) => keyOf([...min, ...max])))
  const names = new Set(nodes.map(({ name }) => name))
  return {
    hasShape: ({ boundingBox: box, type }) =>
      type === 'BufferGeometry' && !!box && boxes.has(keyOf([...box.min.toArray(), ...box.max.toArray()])),
    hasName: (name) => names.has(name),
  }
}

function readObj(bytes: Uint8Array): Model {
  const text = textOf(bytes)
  const vertices = new Set(
    Array.from(text.matchAll(/^v\s+(\S+)\s+(\S+)\s+(\S+)/gm), (line) => keyOf(line.slice(1).map(Number))),
  )
  const names = new Set(Array.from(text.matchAll(/^[og]\s+(.*\S)/gm), (line) => line[1]))
  return {
    hasShape({ attributes, index, type }) {
      const position = attributes?.position
      if (type !== 'BufferGeometry' || index || !position?.count) return false
      const samples = [0, 1, position.count >> 1, position.count - 1]
      return samples.every((at) => vertices.has(keyOf([position.getX(at), position.getY(at), position.getZ(at)])))
    },
    hasName: (name) => names.has(name),
  }
}

function modelIn(file: string, read: () => Uint8Array): { file: string; model: Model }[] {
  const extension = /\.(\w+)$/.exec(file)?.[1].toLowerCase() ?? ''
  if (!Object.hasOwn(READERS, extension)) return []
  try {
    return [{ file, model: READERS[extension](read()) }]
  } catch {
    // What the game's loader could not read is the source of nothing.
    return []
  }
}

/** Makes the function that names the model file which a mesh came from, where only one fits. */
export function modelFileFinder(page: Page): (mesh: Object3D) => string | undefined {
  const models = page.loadedFiles().flatMap(({ path, read }) => modelIn(path, read))
  const known = new Map<Object3D, string[]>()

  function fitting({ geometry, name, userData }: Mesh): string[] {
    if (!geometry || 'parameters' in geometry) return []
    const byShape = models.filter(({ model }) => model.hasShape?.(geometry))
    const written: unknown = userData?.name ?? name
    const byName = (byShape.length > 0 ? byShape : models).filter(
      ({ model }) => typeof written === 'string' && written !== '' && model.hasName(written),
    )
    return [...new Set((byName.length > 0 ? byName : byShape).map(({ file }) => file))]
  }
  const filesOf = (object: Object3D) => known.get(object) ?? known.set(object, fitting(object as Mesh)).get(object)!

  return (mesh) => {
    const files = filesOf(mesh)
    if (files.length < 2) return files[0]
    // Variants of a model share most of their parts. One part that differs tells which this is.
    const parts = mesh.parent?.parent && mesh.parent.children.length <= MOST_PARTS ? mesh.parent.children : []
    const told = new Set(parts.map(filesOf).flatMap((others) => (others.length === 1 ? others : [])))
    return told.size === 1 ? files.find((file) => told.has(file)) : undefined
  }
}

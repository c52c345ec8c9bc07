import type { Run } from '../drivers/run.ts'

export const ASPECTS = ['the random numbers drawn', 'the scene', 'the camera', "the page's text", 'the log'] as const

const float = new Float64Array(1)
const words = new Int32Array(float.buffer)
let digest = 0

function mix(value: number) {
  float[0] = value
  digest = Math.imul(Math.imul(digest ^ words[0], 0x9e3779b1) ^ words[1], 0x85ebca6b)
  digest ^= digest >>> 15
}

function mixAll(values: ArrayLike<number> = []) {
  for (let i = 0; i < values.length; i++) mix(values[i])
}

function mixText(text: string) {
  for (let i = 0; i < text.length; i++) mix(text.charCodeAt(i))
}

function digestOf(read: () => void): number {
  digest = 1
  read()
  return digest
}

/** Makes a function that gives one number for each of `ASPECTS`, cheaply enough to be called on every tick. */
export function fingerprinter(run: Run): () => number[] {
  const buffers = new WeakMap<object, { version: number; digest: number }>()

  /** A buffer is read again only when the game has marked it as changed. */
  function mixBuffer(attribute: any) {
    const buffer = attribute?.data ?? attribute
    if (!buffer?.array) return
    const outer = digest
    if (buffers.get(buffer)?.version !== buffer.version)
      buffers.set(buffer, { version: buffer.version, digest: digestOf(() => mixAll(buffer.array)) })
    digest = outer
    mix(buffers.get(buffer)!.digest)
  }

  function mixObject(object: any) {
    mixAll(object.matrixWorld.elements)
    mixAll([object.visible, object.children.length, object.count ?? 0, object.intensity ?? 0])
    mixAll(object.morphTargetInfluences)
    for (const buffer of [object.instanceMatrix, object.instanceColor, object.geometry?.attributes?.position])
      mixBuffer(buffer)
    for (const { color, opacity = 1 } of [object, object.material ?? []].flat())
      mixAll([color?.r ?? 0, color?.g ?? 0, color?.b ?? 0, opacity])
  }

  let seq = 0
  return () => {
    const { randomDraws, renders, document } = run.page
    const fresh = run.log.seq > seq ? run.log.last(run.log.seq - seq) : []
    seq = run.log.seq
    return [
      randomDraws,
      digestOf(() => renders.view?.scene.traverse(mixObject)),
      digestOf(() => mixAll(renders.view?.camera.matrixWorld.elements)),
      digestOf(() => mixText(document.body?.textContent ?? '')),
      digestOf(() => mixText(JSON.stringify(fresh))),
    ]
  }
}

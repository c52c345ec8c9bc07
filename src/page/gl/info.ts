import type { Draw, DrawList } from './draw-list.ts'
import { texturesOf, vertexCountOf, type Renderer } from './three.ts'

/** `renderer.info`. Filling it in means culling every object, so that begins when it is first read. */
export interface Tally {
  readonly wanted: boolean
  add(list: DrawList): void
}

const [POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES] = [0, 1, 2, 3, 4]

function modeOf({ object, material }: Draw): number {
  if (object.isPoints) return POINTS
  if (object.isLine) return object.isLineSegments ? LINES : object.isLineLoop ? LINE_LOOP : LINE_STRIP
  return material.wireframe ? LINES : TRIANGLES
}

function countOf({ object: { geometry, isMesh }, material, group }: Draw): number {
  const ranges = [{ start: 0, count: vertexCountOf(geometry) }, geometry.drawRange, group].filter(Boolean)
  const start = Math.max(...ranges.map((range) => range.start))
  const end = Math.min(...ranges.map((range) => range.start + range.count))
  return (end - start) * (isMesh && material.wireframe ? 2 : 1)
}

function instancesOf({ object }: Draw): number {
  if (object.isInstancedMesh) return object.count!
  const { geometry } = object
  if (!geometry.isInstancedBufferGeometry) return 1
  const perInstance = Object.values<any>(geometry.attributes).filter((attribute) => attribute.meshPerAttribute)
  return Math.min(geometry.instanceCount ?? Infinity, ...perInstance.map((one) => one.count * one.meshPerAttribute))
}

/** `latest` lists the last render, for the first reader. */
export function createTally(renderer: Renderer, latest: () => DrawList | undefined): Tally {
  const { info } = renderer
  const held = new WeakSet<object>()
  const versions = new WeakMap<object, number>()

  function hold(kind: 'geometries' | 'textures', resource: Record<string, any>) {
    if (held.has(resource) || resource.isRenderTargetTexture) return
    held.add(resource)
    info.memory[kind]++
    resource.addEventListener('dispose', function release() {
      resource.removeEventListener('dispose', release)
      held.delete(resource)
      info.memory[kind]--
    })
  }

  const tally = {
    wanted: false,
    add({ draws, geometries }: DrawList) {
      for (const geometry of geometries) hold('geometries', geometry)
      for (const draw of draws) {
        const { object, material } = draw
        if (versions.get(material) !== material.version) for (const map of texturesOf(material)) hold('textures', map)
        versions.set(material, material.version)
        const [count, instances] = [countOf(draw), instancesOf(draw)]
        if (count < 0 || instances === 0) continue
        if (renderer.isWebGPURenderer) info.update(object, count, instances)
        else info.update(count, modeOf(draw), instances)
      }
    },
  }

  const counters = [
    ...[renderer.isWebGPURenderer ? 'drawCalls' : 'calls', 'triangles', 'points', 'lines'].map((name) => [
      info.render,
      name,
    ]),
    [info.memory, 'geometries'],
  ].map(([owner, name]) => ({ owner, name, value: owner[name] }))

  function begin() {
    tally.wanted = true
    for (const { owner, name, value } of counters) Object.defineProperty(owner, name, { value, writable: true })
    const list = latest()
    if (list) tally.add(list)
  }
  for (const counter of counters) {
    Object.defineProperty(counter.owner, counter.name, {
      get() {
        begin()
        return counter.owner[counter.name]
      },
      set(value) {
        counter.value = value
      },
    })
  }
  return tally
}

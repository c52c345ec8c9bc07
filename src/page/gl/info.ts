import { drawnCountOfBatch } from '../../three/private.ts'
import type { Draw, DrawList } from './draw-list.ts'
import { texturesOf, vertexCountOf, type Material, type Renderer } from './three.ts'

/** `renderer.info`. Filling it in means culling every object, so that begins when it is first read. */
export interface Tally {
  readonly wanted: boolean
  add(list: DrawList): void
}

const [POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES] = [0, 1, 2, 3, 4]
const DOUBLE_SIDE = 2

function modeOf({ object, material }: Draw): number {
  if (object.isPoints) return POINTS
  if (object.isLine) return object.isLineSegments ? LINES : object.isLineLoop ? LINE_LOOP : LINE_STRIP
  return material.wireframe ? LINES : TRIANGLES
}

/** three draws the back of two-sided glass, and then its front. */
const isDrawnTwice = ({ transparent, side, forceSinglePass }: Material): boolean =>
  transparent === true && side === DOUBLE_SIDE && forceSinglePass === false

function countOf({ object, material, group }: Draw): number {
  if (object.isBatchedMesh) return drawnCountOfBatch(object)
  const { geometry, isMesh } = object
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

function countAsInR90(counts: Record<string, number>, mode: number, vertices: number) {
  counts.calls++
  counts.vertices += vertices
  if (mode === TRIANGLES) counts.faces += vertices / 3
  if (mode === POINTS) counts.points += vertices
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
        for (let side = isDrawnTwice(material) ? 2 : 1; side > 0; side--) {
          if (renderer.isWebGPURenderer) info.update(object, count, instances)
          else if (info.update) info.update(count, modeOf(draw), instances)
          else countAsInR90(info.render, modeOf(draw), count)
        }
      }
    },
  }

  const counters = [
    ...[renderer.isWebGPURenderer ? 'drawCalls' : 'calls', 'triangles', 'faces', 'points', 'lines']
      .filter((name) => name in info.render)
      .map((name) => [info.render, name]),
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

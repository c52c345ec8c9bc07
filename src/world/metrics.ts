import type { InstancedBufferGeometry, Mesh, Object3D } from 'three'
import { forEachVisible } from './drawn.ts'
import { instancesOf } from './instances.ts'
import type { Range } from './instances.ts'
import { runsOf } from './shape.ts'

export interface Metrics {
  objects: number
  meshes: number
  triangles: number
  lights: number
}

/**
 * Counted over what is visible, wherever the camera looks. The scene itself is not one of its objects. An instanced
 * mesh is one mesh, with the triangles of each instance that is drawn.
 */
export function sceneMetrics(scene: Object3D): Metrics {
  const metrics = { objects: 0, meshes: 0, triangles: 0, lights: 0 }
  forEachVisible(scene, (object) => {
    if (object !== scene) metrics.objects++
    if ('isLight' in object) metrics.lights++
    const triangles = 'isMesh' in object ? trianglesOf(object as Mesh) : 0
    if (triangles > 0) metrics.meshes++
    metrics.triangles += triangles
  })
  return metrics
}

function trianglesOf(mesh: Mesh): number {
  const within = (range?: Range) => runsOf(mesh, range).reduce((sum, run) => sum + run.count / 3, 0)
  const instances = instancesOf(mesh)
  if (!instances) return within() * shaderInstances(mesh.geometry as InstancedBufferGeometry)
  const whole = within()
  let triangles = 0
  for (let i = 0; i < instances.count; i++) {
    if (!instances.isDrawn(i)) continue
    const range = instances.rangeOf(i)
    triangles += range ? within(range) : whole
  }
  return triangles
}

/** How many times a plain mesh is drawn: once, unless its geometry has instanced attributes for a shader to place. */
function shaderInstances(geometry: InstancedBufferGeometry): number {
  if (!geometry.isInstancedBufferGeometry) return 1
  const held = Object.values(geometry.attributes).flatMap((attribute) => {
    const source = 'data' in attribute ? attribute.data : attribute
    return 'meshPerAttribute' in source ? [source.count * Number(source.meshPerAttribute)] : []
  })
  const count = Math.min(geometry.instanceCount ?? Infinity, ...held)
  return Number.isFinite(count) ? count : 0
}

import { PNG } from 'pngjs'
import * as THREE from 'three'

export function sceneOf(...objects) {
  const scene = new THREE.Scene()
  for (const object of objects) scene.add(object)
  return scene
}

export function box(name, size = [1, 1, 1], at = [0, 0, 0], material = {}) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshBasicMaterial(material))
  mesh.name = name
  mesh.position.set(...at)
  return mesh
}

/** A square that faces +z. */
export function pane(size = 2, at = [0, 0, 0], material = {}) {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(size, size), new THREE.MeshBasicMaterial(material))
  mesh.position.set(...at)
  return mesh
}

export function instancesAt(mesh, places) {
  const instanced = new THREE.InstancedMesh(mesh.geometry, mesh.material, places.length)
  instanced.name = mesh.name
  places.forEach((place, i) => instanced.setMatrixAt(i, new THREE.Matrix4().makeTranslation(...place)))
  return instanced
}

export function batchAt(mesh, places) {
  const batch = new THREE.BatchedMesh(places.length, 100, 100, mesh.material)
  const geometry = batch.addGeometry(mesh.geometry)
  batch.name = mesh.name
  for (const place of places)
    batch.setMatrixAt(batch.addInstance(geometry), new THREE.Matrix4().makeTranslation(...place))
  return batch
}

/** The mesh, with every vertex bound to one bone, which is its first child. */
export function skinned({ geometry, material }) {
  const each = (values) => Array.from({ length: geometry.attributes.position.count }, () => values).flat()
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(each([0, 0, 0, 0]), 4))
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(each([1, 0, 0, 0]), 4))
  const mesh = new THREE.SkinnedMesh(geometry, material).add(new THREE.Bone())
  mesh.bind(new THREE.Skeleton(mesh.children))
  return mesh
}

/** `at(x, y)` gives the RGB at a share of the width and height, from the top left. */
export function readPng(png) {
  const { width, height, data } = PNG.sync.read(Buffer.from(png))
  const at = (x, y) => {
    const pixel = (Math.floor(y * height) * width + Math.floor(x * width)) * 4
    return [...data.subarray(pixel, pixel + 3)]
  }
  return { width, height, data, at }
}

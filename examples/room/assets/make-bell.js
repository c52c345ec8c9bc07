// Writes bell.glb, beside this file: node examples/room/assets/make-bell.js
import { writeFile } from 'node:fs/promises'
import * as THREE from 'three'
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js'

// The exporter reads its blobs with a FileReader, which Node lacks.
globalThis.FileReader = class {
  async readAsArrayBuffer(blob) {
    this.result = await blob.arrayBuffer()
    this.onloadend()
  }
}

const brass = new THREE.MeshStandardMaterial({ color: 0xf0b63c, metalness: 0.3, roughness: 0.35 })
const radii = [0, 0.42, 0.41, 0.32, 0.27, 0.25, 0.18, 0]
const heights = [-0.6, -0.72, -0.66, -0.55, -0.38, -0.18, -0.06, 0]
const profile = radii.map((radius, i) => new THREE.Vector2(radius, heights[i]))

const clapper = new THREE.Mesh(new THREE.SphereGeometry(0.07, 8, 6), brass)
clapper.position.y = -0.74
const crown = new THREE.Group().add(new THREE.Mesh(new THREE.LatheGeometry(profile, 20), brass), clapper)
crown.name = 'crown'

const angles = [0, 0.45, -0.35, 0.22, -0.1, 0]
const turns = angles.flatMap((angle) => new THREE.Quaternion().setFromEuler(new THREE.Euler(0, 0, angle)).toArray())
const track = new THREE.QuaternionKeyframeTrack('crown.quaternion', [0, 0.2, 0.6, 1, 1.4, 1.7], turns)
const animations = [new THREE.AnimationClip('swing', -1, [track])]

const glb = await new GLTFExporter().parseAsync(crown, { binary: true, animations })
await writeFile(new URL('bell.glb', import.meta.url), new Uint8Array(glb))

import * as THREE from 'three'
import { defineGame } from 'vitest-playthrough'

/** The smallest game: a camera, whatever `build` adds, and a loop. B rings a bell that the HUD counts. */
export function shed(build = (_world) => {}, rest = {}) {
  return defineGame({
    start(container) {
      const renderer = new THREE.WebGLRenderer()
      container.innerHTML = '<p id="rings">0</p>'
      container.append(renderer.domElement)
      const scene = new THREE.Scene()
      const camera = new THREE.PerspectiveCamera()
      const box = (name, x = 0, y = 0, z = 0) => {
        const mesh = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial())
        mesh.name = name
        scene.add(mesh.translateX(x).translateY(y).translateZ(z))
        return mesh
      }
      const world = { scene, camera, renderer, box, rings: 0, update() {}, emit(_event) {} }
      box('floor', 0, -2, 0).scale.set(20, 1, 20)
      build(world)
      addEventListener('keydown', ({ code }) => {
        if (code !== 'KeyB') return
        container.firstChild.textContent = ++world.rings
        world.emit({ type: 'ring', objectId: 'bell' })
      })
      renderer.setAnimationLoop(() => {
        world.update()
        renderer.render(scene, camera)
      })
      return world
    },
    events: (game, emit) => void (game.handle.emit = emit),
    ...rest,
  })
}

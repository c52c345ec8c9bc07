import * as THREE from 'three'
import { boot, type GameDefinition } from 'vitest-playthrough'

/** A page over a scene that has one thing in it, "statue". The handle lists the clicks, by id or else by text. */
export function bootPage(html: string, definition: Partial<GameDefinition<string[]>> = {}) {
  return boot<string[]>({
    start(container) {
      const renderer = new THREE.WebGLRenderer()
      renderer.setSize(innerWidth, innerHeight)
      container.append(Object.assign(renderer.domElement, { id: 'view' }))
      container.insertAdjacentHTML('beforeend', `<div style="position: fixed; top: 0; left: 0">${html}</div>`)
      const statue = Object.assign(new THREE.Mesh(new THREE.BoxGeometry()), { name: 'statue' })
      const scene = new THREE.Scene().add(statue.translateZ(-5))
      const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight)
      renderer.setAnimationLoop(() => renderer.render(scene, camera))
      const clicks: string[] = []
      addEventListener(
        'click',
        ({ target }) => clicks.push((target as Element).id || (target as Element).textContent),
        true,
      )
      return clicks
    },
    ...definition,
  })
}

export const $ = (selector: string) => document.querySelector<HTMLButtonElement>(selector)!

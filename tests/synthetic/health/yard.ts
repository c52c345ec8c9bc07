import * as THREE from 'three'
import { arena } from '../walk/arena.ts'
import { block, floor } from '../walk/blocks.ts'

/**
 * A first-person game with a post to walk to. `setUp(world)` runs as it starts, and `onB(world)` when B is pressed.
 * `world.say(text)` writes on the page.
 */
export function yard({ setUp = (_world) => {}, onB = (_world) => {}, ...settings } = {}) {
  const dress = (world) => {
    const hud = document.body.appendChild(document.createElement('p'))
    hud.id = 'hud'
    hud.style.cssText = 'position: fixed; top: 0; margin: 0'
    world.say = (text) => (hud.textContent = text)
    world.post = world.scene.getObjectByName('post')
    world.add = (object, name = 'thing') => {
      world.scene.add(Object.assign(object, { name }))
      return object
    }
    addEventListener('keydown', ({ code }) => code === 'KeyB' && onB(world))
    setUp(world)
  }
  return arena([floor(30), block('post', 3, -6, 0.5, 0.5, 2)], {
    dress,
    ...settings,
  })
}

export const cube = () => new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial())

export const walk = ({ player }) => player.walkTo('post')
export const pressB = ({ game }) => game.keyboard.press('KeyB')

/** Lays an end screen or a menu over the whole page. */
export function cover() {
  const screen = document.body.appendChild(document.createElement('div'))
  screen.style.cssText = 'position: fixed; inset: 0; background: rgba(0, 0, 0, 0.7)'
}

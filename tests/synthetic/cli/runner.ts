import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { makeProject } from '../vitest-run.ts'

export const pageWith = (body = '', title = 'Runner') =>
  `<!doctype html><title>${title}</title><body style="margin: 0">${body}<script type="module" src="./game.js"></script>`

/** The camera and a nameless box run on by themselves, and the right arrow moves the box aside. */
export const GAME = `
import * as THREE from 'three'
const renderer = new THREE.WebGLRenderer(), scene = new THREE.Scene(), camera = new THREE.PerspectiveCamera()
renderer.setSize(innerWidth, innerHeight)
document.body.append(renderer.domElement)
const box = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial({ color: 'red' }))
scene.add(box.translateZ(-5))
let right = false
onkeydown = onkeyup = ({ type, code }) => (right = type === 'keydown' && code === 'ArrowRight')
const start = () => renderer.setAnimationLoop(() => {
  for (const { position } of [box, camera]) position.z -= 0.2
  if (right) box.position.x += 0.05
  renderer.render(scene, camera)
})
const menu = document.querySelector('#menu')
if (menu) menu.lastElementChild.addEventListener('click', () => (menu.remove(), start()))
else start()`

/** A game's folder, with no Vitest config unless `files` has one. */
export function gameProject(files: Record<string, string>) {
  const project = makeProject({ files })
  if (!('vitest.config.ts' in files)) rmSync(join(project.root, 'vitest.config.ts'))
  return {
    ...project,
    read: (path: string) => readFileSync(join(project.root, path), 'utf8'),
    cli: (...args: string[]) =>
      project.run(process.execPath, ['node_modules/vitest-playthrough/dist/cli/main.js', ...args]),
    play: () => project.vitest(['--project', 'playthrough']),
  }
}

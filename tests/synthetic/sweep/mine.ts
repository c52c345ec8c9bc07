import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { configWith, makeProject } from '../vitest-run.ts'

/** One deal in fifty has no key, and at 30 fps a frame of gravity goes through the floor. */
const GAME = `
import * as THREE from 'three'
import { FLOOR } from '@rules'
const renderer = new THREE.WebGLRenderer(), scene = new THREE.Scene(), camera = new THREE.PerspectiveCamera()
const key = new THREE.Mesh(new THREE.BoxGeometry())
key.name = 'key'
key.position.x = Math.random()
if (Math.random() >= 1 / 50) scene.add(key)
let last = 0, falling = false
addEventListener('keydown', () => (falling = true))
renderer.setAnimationLoop((now) => {
  const dt = (now - last) / 1000
  last = now
  if (falling && 20 * dt * dt > FLOOR) camera.position.y -= dt
  renderer.render(scene, camera)
})`

export const MINE = `
import { expect } from 'vitest'
import { playthrough } from 'vitest-playthrough'
playthrough('the mine', { page: 'index.html' }, ({ beat }) => {
  beat('sees the key', ({ game }) => expect(game.findAll('key'), 'keys').toHaveLength(1))
  beat('jumps', { always: ({ game }) => game.positionOf().y >= 0 }, ({ game }) => game.keyboard.press('Space'))
  beat('rests', async ({ game }) => { await game.tick('0.5s'); console.log('hash ' + game.hash()) })
})`

export const SWEEP = ['node_modules/vitest-playthrough/dist/cli/main.js', 'sweep']

export function mineProject(script = MINE, files = {}) {
  const project = makeProject({
    files: {
      'index.html': '<script type="module" src="game.js"></script>',
      'game.js': GAME,
      'rules.js': 'export const FLOOR = 0.012',
      'vitest.config.ts': configWith('', "resolve: { alias: { '@rules': import.meta.dirname + '/rules.js' } }"),
      'playthroughs/mine.playthrough.ts': script,
      ...files,
    },
  })
  const report = () => JSON.parse(readFileSync(join(project.root, 'out/sweep.json'), 'utf8'))
  async function sweep(args: string[], env?: Record<string, string>) {
    const result = await project.run(process.execPath, [...SWEEP, ...args, '--json', 'out/sweep.json'], env)
    return {
      ...result,
      get report() {
        return report()
      },
    }
  }
  return { ...project, sweep, report }
}

/** A playthrough of the mine with these beats. */
export const scriptOf = (beats: string, before = '') => `
import { afterEach, describe, expect, test } from 'vitest'
import { playthrough } from 'vitest-playthrough'
${before}
playthrough('the mine', { page: 'index.html' }, ({ beat }) => { ${beats} })`

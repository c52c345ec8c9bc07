import { readFileSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import * as THREE from 'three'
import { expect, test } from 'vitest'
import { makeSite, modulePage, resultOf } from './sites.ts'

setFlagsFromString('--expose-gc')
const collect = runInNewContext('gc') as () => void

test.for(['three', 'three-r137', 'three-r160'])('each boot evaluates %s anew, in its own realm', async (name) => {
  const site = makeSite({
    'index.html': modulePage(`import { Object3D, Cache } from '${name}'
      const { id, children } = new Object3D()
      window.result = { id, cached: Cache.enabled, isOwn: children.constructor === Array }
      Cache.enabled = true`),
  })
  const first = await site.result()
  expect(first).toMatchObject({ cached: false, isOwn: true })
  expect(await site.result()).toEqual(first)
})

test('three has all its exports, and shares its classes with three/webgpu', async () => {
  const page = modulePage(`import * as all from 'three'; import { Mesh } from 'three/webgpu'
    window.result = { names: Object.keys(all), isShared: all.Mesh === Mesh }`)
  expect(await resultOf({ 'index.html': page })).toEqual({ names: Object.keys(THREE).sort(), isShared: true })
})

test("a stack trace has the lines of three's own file", async () => {
  const page = modulePage(`import { Vector3 } from 'three'
    try { new Vector3().getComponent(9) } catch (error) { window.result = error.stack }`)
  const [, line] = /three\.core\.js:(\d+)/.exec(await resultOf({ 'index.html': page }))!
  const lines = readFileSync('node_modules/three/build/three.core.js', 'utf8').split('\n')
  expect(lines[Number(line) - 1]).toContain('index is out of range')
})

const windows: WeakRef<object>[] = []

test.each([1, 2, 3, 4])('the code of three keeps no closed game alive (%i)', async () => {
  const page = modulePage(`import * as THREE from 'three'
    const renderer = new THREE.WebGLRenderer()
    renderer.render(new THREE.Scene().add(new THREE.Mesh()), new THREE.PerspectiveCamera())`)
  windows.push(new WeakRef((await makeSite({ 'index.html': page }).open()).window))
  for (let round = 0; round < 3; round++) await setImmediate().then(collect)
  expect(windows.filter((window) => window.deref()).length).toBeLessThanOrEqual(2)
})

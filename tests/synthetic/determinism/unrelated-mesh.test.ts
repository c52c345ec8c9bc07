import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { makeSite, modulePage } from '../site/sites.ts'

const GAME = `
  const extra = () => location.search && new THREE.Mesh(new THREE.SphereGeometry(), new THREE.MeshBasicMaterial()).clone()
  const draws = []
  function deal() {
    extra()
    draws.push(Math.random())
    new THREE.Mesh()
    extra()
    draws.push(THREE.MathUtils.randFloat(0, 1))
    if (draws.length < 20) setTimeout(deal, Math.random() * 50)
    else window.result = [...draws, performance.now()]
  }
  deal()`

const minified = (name) => ({
  'three.js': readFileSync(new URL(`../../../node_modules/${name}/build/three.min.js`, import.meta.url)),
  'index.html': `<script src="three.js"></script><script>${GAME}</script>`,
})

test.for([
  ['the installed three', () => ({ 'index.html': modulePage(`import * as THREE from 'three'\n${GAME}`) })],
  ['a minified r113', () => minified('three-r113')],
  ['a minified r160', () => minified('three-r160')],
])('an unrelated mesh does not shift the random numbers, with %s', async ([, files]) => {
  const site = makeSite(files())
  const plain = await site.result()
  expect(new Set(plain).size).toBe(21)
  expect(await site.result({ page: 'index.html?extra' })).toEqual(plain)
})

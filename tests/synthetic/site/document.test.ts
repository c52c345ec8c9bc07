import { readFileSync } from 'node:fs'
import { REVISION } from 'three'
import { expect, test } from 'vitest'
import { makeSite, modulePage, resultOf } from './sites.ts'

test('no timer or frame runs between inline scripts, and loading takes no game time', async () => {
  const game = await makeSite({
    'index.html': `<script>
        var order = []
        setTimeout(() => order.push('timer'))
        requestAnimationFrame(() => order.push('frame'))
        for (const _ of [1, 2, 3]) addEventListener('load', () => order.push('load'))
      </script>
      <script>order.push('second')</script>
      <script>order.push('third')</script>`,
  }).open()
  expect([game.frame, ...game.window.order]).toEqual([0, 'second', 'third', 'timer', 'load', 'load', 'load'])
})

test('a page loads a bundle from above its folder, while its font loader fails as offline', async () => {
  const files = {
    'app/index.html': `<script>
        var font = Object.assign(document.createElement('script'), { src: 'https://fonts.example/kit.js', async: true })
        font.onerror = () => (window.result = [bundled, 'no font'])
        document.scripts[0].before(font)
      </script>
      <script>var bundled = 'not yet'; onload = () => (result[0] = bundled)</script>
      <script src="../build/bundle.js"></script>`,
    'build/bundle.js': `(function (root) { root.bundled = typeof module + ' ' + typeof define })(this)`,
  }
  expect(await resultOf(files, { page: 'app/index.html' })).toEqual(['undefined undefined', 'no font'])
})

test('a copy of three in the project is one module, however it is reached', async () => {
  const build = (name: string) => readFileSync(new URL(`../../../node_modules/three/build/${name}`, import.meta.url))
  const files = {
    'lib/three.module.js': build('three.module.js'),
    'lib/three.core.js': build('three.core.js'),
    'index.html':
      modulePage(`import { Mesh, REVISION } from './lib/three.module.js'; import * as core from './lib/three.core'
      window.result = [REVISION, core.Mesh === Mesh]`),
  }
  expect(await resultOf(files)).toEqual([REVISION, true])
})

test('@import is followed from a link and a style element, under its media query, and not in a circle', async () => {
  const files = {
    'vite.config.js': 'export default {}',
    'public/page.html': `<!doctype html><link rel="stylesheet" href="css/a.css"><style>@import url(css/c.css);</style><p id="p"></p>
      <script>onload = () => { const { width, height, marginLeft } = getComputedStyle(p); result = [width, height, marginLeft] }</script>`,
    'public/css/a.css': `@import "b.css"; @import 'paper.css' print; /* @import "gone.css"; */`,
    'public/css/b.css': '@import "a.css"; p { width: 30px }',
    'public/css/c.css': 'p { height: 20px }',
    'public/css/paper.css': 'p { margin-left: 9px }',
  }
  expect(await resultOf(files, { page: 'public/page.html' })).toEqual(['30px', '20px', '0px'])
})

test('a failure says that a frame was not loaded', async () => {
  const site = makeSite({ 'index.html': '<iframe src="game.html"></iframe>', 'game.html': '' })
  await expect(site.open({ ready: undefined })).rejects.toThrow(/game\.html: an <iframe> loads nothing/)
})

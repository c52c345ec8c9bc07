import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { beforeEach, expect, test, vi } from 'vitest'
import { compileCached } from '../../../src/page/gl/glsl/cache.ts'
import { compile } from '../../../src/page/gl/glsl/compiler.ts'

vi.mock('../../../src/page/gl/glsl/compiler.ts', { spy: true })

const shaderOf = (value, webgl = 1) => ({
  stage: 'fragment',
  webgl,
  source: `#extension GL_OES_standard_derivatives : enable\nvoid main() { gl_FragColor = vec4(dFdx(gl_FragCoord.${value})); }`,
})

let folder
beforeEach(() => {
  vi.clearAllMocks()
  folder = mkdtempSync(join(tmpdir(), 'glsl-'))
  return () => rmSync(folder, { recursive: true })
})

const entries = () => readdirSync(folder).map((name) => join(folder, name))

test('a sound shader is compiled once, and its verdict does not stand for another context', () => {
  const first = compileCached(shaderOf('x'), folder)
  expect(compileCached(shaderOf('x'), folder)).toEqual(first)
  expect(compile).toHaveBeenCalledOnce()
  expect(compileCached(shaderOf('x', 2), folder).log).toContain('dFdx')
})

test.for([
  ['empty', () => ''],
  ['cut short', (entry) => entry.slice(0, -5)],
  ['changed', (entry) => entry.replace('.x', '.z')],
  ["another shader's", (_, other) => other],
])('an entry that is %s is not used', ([, spoil]) => {
  compileCached(shaderOf('y'), folder)
  const [other] = entries()
  const first = compileCached(shaderOf('x'), folder)
  const own = entries().find((file) => file !== other)
  writeFileSync(own, spoil(readFileSync(own, 'utf8'), readFileSync(other, 'utf8')))
  expect(compileCached(shaderOf('x'), folder)).toEqual(first)
})

test('a cache that cannot be written changes nothing', () => {
  writeFileSync(join(folder, 'file'), '')
  expect(compileCached(shaderOf('x'), join(folder, 'file', 'glsl'))).toEqual(compileCached(shaderOf('x'), folder))
})

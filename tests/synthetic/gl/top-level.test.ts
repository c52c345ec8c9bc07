import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from '@babel/parser'
import { expect, test } from 'vitest'
import { bindingsOf, withTopLevel } from '../../../src/three/top-level.ts'
import { REPO } from '../vitest-run.ts'

const read = (build) => readFileSync(join(REPO, 'node_modules', build), 'utf8')

const BUILDS = [
  'three/build/three.core.js',
  'three/build/three.module.js',
  'three-r160/build/three.module.js',
  'three-r113/build/three.module.js',
]

test.for(BUILDS)('every top-level binding of %s is found, as a parser finds them', (build) => {
  const code = read(build)
  const parsed = parse(code, { sourceType: 'module', attachComment: false }).program.body.flatMap((node) => {
    if (node.type !== 'VariableDeclaration') return node.id ? [`${node.id.name} false`] : []
    const names = node.declarations.flatMap(({ id }) => id.name ?? id.properties.map(({ value }) => value.name))
    return names.map((name) => `${name} ${node.kind !== 'const'}`)
  })
  expect(
    bindingsOf(code)
      .map(({ name, isVariable }) => `${name} ${isVariable}`)
      .toSorted(),
  ).toEqual(parsed.toSorted())
  expect(withTopLevel(code).code).toHaveLength(code.length)
})

test.for([
  ['closures, as in r100', () => read('three-r100/build/three.module.js')],
  ['a private field', () => 'class Counter {\n\t#count = 0;\n\tnext() { return this.#count++; }\n}'],
  ['a declaration of several lines', () => 'let first = 0,\n\tsecond = 0;'],
])('a build that keeps state in %s is not opened', ([, code]) => {
  expect(withTopLevel(code())).toBeUndefined()
})

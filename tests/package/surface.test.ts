import { execFileSync, spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { join } from 'node:path'
import { parse } from '@babel/parser'
import { expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { tsconfigWith, typeErrorsOf } from '../synthetic/type-check.ts'
import { makeProject, REPO } from '../synthetic/vitest-run.ts'

const read = (path: string) => readFileSync(join(REPO, path), 'utf8')

test.for([
  ['publint', '--strict'],
  ['attw', '--pack', '.', '--profile', 'esm-only'],
])('%s passes', ([tool, ...args]) => {
  const { status, stdout, stderr } = spawnSync(join(REPO, 'node_modules/.bin', tool), args, {
    cwd: REPO,
    encoding: 'utf8',
  })
  expect(status, `${stdout}${stderr}`).toBe(0)
})

test('the exports are those that were promised', () => {
  const entries = Object.entries(manifest.exports).filter(([, file]) => file.endsWith('.js'))
  const exported = entries.map(([entry, file]) => {
    const { program } = parse(read(file.replace(/js$/, 'd.ts')), {
      sourceType: 'module',
      plugins: [['typescript', { dts: true }]],
    })
    expect(program.body.map(({ type }) => type)).not.toContain('ExportAllDeclaration')
    const names = program.body
      .filter((node) => node.type === 'ExportNamedDeclaration')
      .flatMap((node: any) => (node.declaration ? [node.declaration.id] : node.specifiers.map((one) => one.exported)))
      .map(({ name }) => name)
    const script = `console.log(JSON.stringify(Object.keys(await import('${join(manifest.name, entry)}'))))`
    const values = JSON.parse(
      String(execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: REPO })),
    )
    const types = names.filter((name) => !values.includes(name)).sort((a, b) => a.localeCompare(b, 'en'))
    return [entry, { values, types }]
  })
  expect(Object.fromEntries(exported)).toMatchSnapshot()
})

test('the declarations keep every promised name, and the games and the failures type-check against them', async () => {
  const project = makeProject({
    copy: { api: 'tests/package/api', games: 'tests/games', failures: 'tests/failures' },
    files: { 'tsconfig.json': tsconfigWith() },
  })
  expect(await typeErrorsOf(project)).toBe('')
})

test('the built code and its declarations import only packages that the manifest names', () => {
  const code = readdirSync(join(REPO, 'dist'), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(js|d\.ts)$/.test(name))
    .map((name) => read(join('dist', name)))
    .join('\n')
  const imported = Array.from(
    code.matchAll(
      /(?:^(?:import|export) [^'"\n]*|\b(?:import|require)\()['"]((?:@[\w-]+\/)?\w[\w.:-]*)[^'"]*['"][;)]/gm,
    ),
    (match) => match[1],
  )
  const named = [manifest.name, ...Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })]
  expect(imported).toContain('three')
  expect(imported.filter((name) => !isBuiltin(name) && !named.includes(name))).toEqual([])
})

test('the declarations are bundled', () => {
  const files = readdirSync(join(REPO, 'dist'), { recursive: true, encoding: 'utf8' })
  expect(files.filter((name) => name.endsWith('.d.ts')).length).toBeLessThan(10)
})

test('the lockfile names no registry', () => {
  expect(read('package-lock.json')).not.toMatch(/"resolved"/)
})

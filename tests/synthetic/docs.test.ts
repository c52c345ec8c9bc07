import { existsSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parse } from '@babel/parser'
import { expect, test } from 'vitest'
import { read, samplesOf } from './samples.ts'
import { tsconfigWith, typeErrorsOf } from './type-check.ts'
import { makeProject, REPO } from './vitest-run.ts'

const pages = ['.', 'docs', 'docs/guides'].flatMap((dir) =>
  readdirSync(join(REPO, dir))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(dir, name)),
)

test('every TypeScript sample for users type-checks against the built package', async () => {
  const samples = pages.filter((page) => page !== 'docs/contributing.md').flatMap(samplesOf)
  expect(samples.length).toBeGreaterThan(10)
  const project = makeProject({
    files: {
      ...Object.fromEntries(samples),
      'tsconfig.json': tsconfigWith({ moduleDetection: 'force' }),
      // The reader's own game.
      'game.d.ts': "declare module '*.js'\ndeclare module '*.ts'\n",
    },
  })
  expect(await typeErrorsOf(project)).toBe('')
})

const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replaceAll(/[^\w -]/g, '')
    .replaceAll(' ', '-')

test('every link leads to a file, and to a heading in it', () => {
  const links = pages.flatMap((page) =>
    Array.from(read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g), ([, path, anchor]) => {
      return { page, file: path ? join(dirname(page), path) : page, anchor }
    }),
  )
  const hasHeading = (file: string, anchor: string) =>
    Array.from(read(file).matchAll(/^#+ (.*)/gm), ([, heading]) => anchorOf(heading)).includes(anchor)
  expect(links.length).toBeGreaterThan(50)
  expect(
    links.filter(({ file, anchor }) => !existsSync(join(REPO, file)) || (anchor && !hasHeading(file, anchor))),
  ).toEqual([])
})

const statementsOf = (file: string) =>
  parse(read(file), { sourceType: 'module', plugins: ['typescript'] }).program.body.filter(
    ({ type }) => type === 'ExportNamedDeclaration',
  )

/** Each export of a source file, with its members if it is an interface. */
function exportsOf(file: string): Record<string, string[]> {
  const entries = statementsOf(file).flatMap(({ declaration, specifiers, source }: any) => {
    if (source) {
      const theirs = exportsOf(join(dirname(file), source.value))
      return specifiers.map(({ local, exported }) => [exported.name, theirs[local.name]])
    }
    if (!declaration?.id) return []
    const members = declaration.type === 'TSInterfaceDeclaration' ? declaration.body.body : []
    return [[declaration.id.name, members.map(({ key }) => key.name).sort()]]
  })
  return Object.fromEntries(entries)
}

/** Each export that a part of the reference has a heading for, with the members in its table. */
function documentedIn(part: string): Record<string, string[]> {
  const entries = part
    .split(/^### /m)
    .slice(1)
    .map((section) => {
      const rows = /^\| Member/m.test(section)
        ? Array.from(section.matchAll(/^\| (`.*?) \|/gm), ([, cell]) => cell)
        : []
      const members = rows.flatMap((cell) => Array.from(cell.matchAll(/`(\w+)[^`]*`/g), ([, name]) => name))
      return [/^`(\w+)`/.exec(section)[1], members.sort()]
    })
  return Object.fromEntries(entries)
}

test.for([
  ['vitest-playthrough', 'src/index.ts'],
  ['vitest-playthrough/plugin', 'src/plugin/index.ts'],
  ['vitest-playthrough/audits', 'src/audits/index.ts'],
])('the API reference has the exports of %s and their members, and no others', ([entry, file]) => {
  const part = read('docs/api.md')
    .split(/^## /m)
    .find((one) => one.startsWith(`${entry}\n`))
  expect(documentedIn(part)).toEqual(exportsOf(file))
})

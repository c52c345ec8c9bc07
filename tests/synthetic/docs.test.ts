import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parse } from '@babel/parser'
import { expect, test } from 'vitest'
import { tsconfigWith, typeErrorsOf } from './type-check.ts'
import { makeProject, REPO } from './vitest-run.ts'

const read = (path: string) => readFileSync(join(REPO, path), 'utf8')

const pages = ['.', 'docs', 'docs/guides'].flatMap((dir) =>
  readdirSync(join(REPO, dir))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(dir, name)),
)

/** Each sample as a file that is named for its page, and has it on the same lines. */
function samplesOf(page: string) {
  const text = read(page)
  return Array.from(text.matchAll(/^ *```(?:ts|typescript)\b.*\n([^]*?)^ *```/gm), (block, index) => {
    const before = text.slice(0, block.index).replaceAll(/[^\n]/g, '')
    return [`samples/${page.replaceAll('/', '-')}.${index + 1}.ts`, `${before}\n${block[1]}`]
  })
}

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

test("the README's example and the tutorial's pass, and the README's goes red for each key that is dead", async () => {
  const [[, readme]] = samplesOf('README.md')
  const [, tutorial] = samplesOf('docs/tutorial.md').at(-1)
  const deaf = (key: string) =>
    readme
      .replace("'put out the fire'", `'without ${key}'`)
      .replace(
        'defineGame({',
        `defineGame({ handle: (game) => game.window.addEventListener('keydown', (event) => event.code === '${key}' && event.stopPropagation(), true),`,
      )
      .replaceAll('{ achieves:', "{ cap: '30s', achieves:")
  const { tests } = await makeProject({
    copy: { 'examples/room': 'examples/room' },
    files: {
      'playthroughs/readme.playthrough.ts': readme,
      'playthroughs/tutorial.playthrough.ts': tutorial.replace('index.html', 'examples/room/index.html'),
      'playthroughs/c.playthrough.ts': deaf('KeyC'),
      'playthroughs/v.playthrough.ts': deaf('KeyV'),
    },
  }).vitest(['--project', 'playthrough'])
  const named = (status: string) =>
    tests.filter((one) => one.status === status).map((one) => `${one.suite}: ${one.title}`)
  expect(named('failed').sort()).toEqual(['without KeyC: fills it', 'without KeyV: douses the fire'])
  expect(named('passed').filter((name) => name === 'put out the fire: douses the fire')).toHaveLength(2)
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

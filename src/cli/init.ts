import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { plain } from '../reporter/lines.ts'
import { print, UsageError } from './command.ts'
import { cdnPackagesOf, installLines } from './init/install.ts'
import { literal } from './init/literal.ts'
import { blemishLines, namesOf, playthroughSource } from './init/source.ts'
import { findUp, requirePackages } from './installed.ts'

export const help = `Usage: playthrough init [page]

Run it in a game's folder. It adds the plugin to the Vitest config, or writes one. Then it plays the game to see what
can be checked, and writes that as playthroughs/first.playthrough.js, or .ts. It never replaces a file.

  page   the game's HTML page, which may carry a query (default: it is looked for)`

const FIRST = 'first.playthrough'

function playthroughsIn(dir: string): string[] {
  const names = existsSync(dir) ? readdirSync(dir, { recursive: true, encoding: 'utf8' }) : []
  return names.filter((name) => /\.playthrough\.(m?[jt]s|[jt]sx)$/.test(name)).sort()
}

const unplayable = (page: string, file: string, { message }: Error) =>
  new Error(`
The game could not be played, so no playthrough was written.

${message}

Mend that and run this again. If that page is not the game, name the one that is: npx playthrough init PAGE
If the game needs \`routes\`, \`imports\` or \`allowErrors\`, start ${file} by hand:

  import { defineGame, playthrough } from 'vitest-playthrough'

  playthrough('first steps', defineGame({ page: ${literal(page)} }), ({ beat }) => {
    beat('runs', ({ game }) => game.tick('1s'))
  })`)

export async function run(args: string[]): Promise<number> {
  const { positionals } = parseArgs({ args, allowPositionals: true })
  if (positionals.length > 1) throw new UsageError('playthrough init takes one page.')
  const cwd = process.cwd()
  requirePackages(cwd, cdnPackagesOf(resolve(cwd, positionals[0] ?? 'index.html'), cwd))
  // As the `vitest` command does, for a config that reads them.
  Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' })
  const { findPage } = await import('./pages.ts')
  const { addPlugin } = await import('./init/config.ts')
  const { inWorker } = await import('./in-worker.ts')

  const hasBegun = (dir: string) =>
    playthroughsIn(dir).find((name) => positionals.length === 0 || name.startsWith(`${FIRST}.`))
  const look = () => findPage(cwd, 'init', positionals[0])
  // Nothing is written in a folder that has no game.
  const found = hasBegun(join(cwd, 'playthroughs')) ? undefined : await look()
  const isTyped = existsSync(join(cwd, 'tsconfig.json'))
  const { report, where } = await addPlugin(cwd, isTyped)
  print(report)

  const { root, dir, configFile } = where ?? { root: cwd, dir: join(cwd, 'playthroughs') }
  const existing = hasBegun(dir)
  if (existing) print(`Left ${relative(cwd, join(dir, existing))} as it is.`)
  else {
    const game = found ?? (await look())
    const page = game.from(root)
    const file = relative(cwd, join(dir, `${FIRST}.${isTyped ? 'ts' : 'js'}`))
    print(
      `Playing ${relative(cwd, game.file)}, to see what can be checked. That takes several boots, and may take a minute.`,
    )
    const draft = await inWorker({ root, configFile }, 'draft', page).catch((error: Error) => {
      error.message = [error.message, ...installLines(game.file, cwd, error.message)].join('\n\n')
      throw unplayable(page, file, error)
    })
    const installs = installLines(game.file, cwd, '')
    // This file would stay, though a better one can be written once the game has its packages.
    if (!draft.checksInput && installs.length > 0)
      throw unplayable(page, file, new Error(['No input was seen to have an effect.', ...installs].join('\n\n')))
    mkdirSync(dir, { recursive: true })
    writeFileSync(file, playthroughSource(draft, isTyped), { flag: 'wx' })
    print(
      `Wrote ${file}:`,
      ...namesOf(draft.beats).map((name) => `  ${plain(name)}`),
      ...[...blemishLines(draft), ...draft.notes].map(plain),
      ...installLines(game.file, cwd, draft.installs.join()),
    )
  }

  const ignored = findUp(cwd, '.gitignore')
  if (!ignored || !readFileSync(ignored, 'utf8').includes('.playthrough'))
    print('Add .playthrough/ to .gitignore: traces and pictures are written there.')
  print('', `${where ? 'Now' : 'When the plugin is added,'} run: npx vitest run --project playthrough`)
  return 0
}

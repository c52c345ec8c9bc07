import { existsSync, readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Plugin, ViteUserConfig } from 'vitest/config'
import type { TestProject, Vitest } from 'vitest/node'

export const PLAYTHROUGH = 'playthrough'
export const LOCAL = 'playthrough-local'

const FILES = '**/*.playthrough.{ts,js,mts,mjs,tsx,jsx}'
const IS_FILE = /\.playthrough\.(m?[tj]s|[tj]sx)$/

export interface Folder {
  dir: string
  setupFiles: string[]
}

export const isOurs = (project: { name: string }): boolean => project.name === PLAYTHROUGH || project.name === LOCAL

const escapeGlob = (path: string) => path.replaceAll('\\', '/').replaceAll(/[()[\]{}*?!+@|]/g, '\\$&')

/** Makes a project that extends the user's config into one of ours. Arrays are assigned, since a merge would add to them. */
function playsFrom(name: string, { dir, setupFiles }: Folder): Plugin {
  const base = dir === '.' ? '' : `${escapeGlob(dir).replace(/\/$/, '')}/`
  return {
    name: 'playthrough:project',
    enforce: 'pre',
    config(config) {
      const test = (config.test ??= {})
      test.include = [`${base}${name === LOCAL ? 'local/' : ''}${FILES}`]
      test.exclude = ['**/node_modules/**', '**/.git/**', ...(name === LOCAL ? [] : [`${base}local/**`])]
      // What the user set up for unit tests (a DOM, mocks, fake timers) would stand between the game and its page.
      Object.assign(test, { setupFiles, environment: 'node', includeSource: [], dir: undefined, projects: undefined })
      if (test.browser) test.browser = { enabled: false }
      if (test.typecheck) test.typecheck = { enabled: false }
    },
  }
}

/** Declares our two projects beside the user's. A config with no projects becomes the first. */
export function declareProjects(config: ViteUserConfig, folder: Folder, forEveryProject: () => Plugin[]): void {
  const test = (config.test ??= {})
  // Given its own config file, Vitest runs the root as it would with no projects: unnamed, and with every CLI option.
  const { configFile } = config as { configFile?: string | false }
  const theirs = (test.projects ?? [configFile || { extends: true as const }]).map((project) =>
    typeof project === 'object' && !(project instanceof Promise)
      ? { ...project, plugins: [...(project.plugins ?? []), ...forEveryProject()] }
      : project,
  )
  const ours = [PLAYTHROUGH, LOCAL].map((name) => ({
    extends: true as const,
    plugins: [playsFrom(name, folder), ...forEveryProject()],
    test: { name },
  }))
  test.projects = [...theirs, ...ours]
}

/** Leaves out each of our projects that `--project` does not ask for. One that is asked for must have files. */
export function keepAskedFor(vitest: Vitest, folder: Folder): void {
  // Merged reports may be of any project.
  if (vitest.config.mergeReports) return
  const asked = [vitest.config.project].flat().filter((pattern) => !pattern.startsWith('!'))
  const isAsked = (name: string) =>
    asked.some((pattern) => new RegExp(`^${pattern.split('*').map(escapeRegExp).join('.*')}$`, 'i').test(name))
  const kept = vitest.projects.filter((project) => !isOurs(project) || isAsked(project.name))
  vitest.projects.splice(0, Infinity, ...kept)
  // A wildcard takes what there is, but a name is a request.
  for (const project of kept) if (isOurs(project) && asked.includes(project.name)) requireFiles(project, folder)
}

const escapeRegExp = (text: string) => text.replaceAll(/[\\^$.+?()[\]{}|]/g, '\\$&')

function requireFiles({ name, config }: TestProject, { dir }: Folder) {
  const folder = resolve(config.root, dir, name === LOCAL ? 'local' : '')
  const skipped = ['node_modules', '.git']
    .map((part) => join(folder, part))
    .concat(name === LOCAL ? [] : join(folder, 'local'))
  const hasFile = (at: string): boolean =>
    !skipped.includes(at) &&
    readdirSync(at, { withFileTypes: true }).some((entry) =>
      entry.isDirectory() ? hasFile(join(at, entry.name)) : IS_FILE.test(entry.name),
    )
  if (existsSync(folder) && hasFile(folder)) return
  const names = existsSync(folder) ? readdirSync(folder).map((entry) => JSON.stringify(entry)) : undefined
  const found = !names
    ? 'There is no such folder.'
    : names.length > 0
      ? `It holds ${names.slice(0, 10).join(', ')}.`
      : 'It is empty.'
  throw new Error(`The project "${name}" has no *.playthrough.ts or *.playthrough.js file in ${folder}. ${found}`)
}

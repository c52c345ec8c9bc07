import { existsSync, readdirSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import type { Plugin, TestProjectConfiguration, ViteUserConfig } from 'vitest/config'
import type { TestProject, Vitest } from 'vitest/node'
import { isProjectConfigName, rootProjectOf } from './vitest-internals.ts'

export const PLAYTHROUGH = 'playthrough'
export const LOCAL = 'playthrough-local'

const FILES = '**/*.playthrough.{ts,js,mts,mjs,tsx,jsx}'
const IS_FILE = /\.playthrough\.(m?[tj]s|[tj]sx)$/

export interface Folder {
  dir: string
  setupFiles: string[]
}

const OUR_PROJECT = 'playthrough:project'
const ROOT_STAND_IN = 'playthrough:root-stand-in'

/** Vitest 5 calls the projects of a monorepo's member "member (playthrough)". */
export const isOurs = ({ name }: { name: string }): boolean =>
  name === PLAYTHROUGH || name === LOCAL || / \(playthrough(-local)?\)$/.test(name)

const pluginOf = ({ vite }: TestProject, name: string) => vite.config.plugins.find((plugin) => plugin.name === name)

const escapeGlob = (path: string) => path.replaceAll('\\', '/').replaceAll(/[()[\]{}*?!+@|]/g, '\\$&')

/** Makes a project that extends the user's config into one of ours. Arrays are assigned, since a merge would add to them. */
function playsFrom(name: string, { dir, setupFiles }: Folder): Plugin {
  const base = dir === '.' ? '' : `${escapeGlob(dir).replace(/\/$/, '')}/`
  return {
    name: OUR_PROJECT,
    api: { dir },
    enforce: 'pre',
    config(config) {
      const test = (config.test ??= {})
      test.include = [`${base}${name === LOCAL ? 'local/' : ''}${FILES}`]
      test.exclude = ['**/node_modules/**', '**/.git/**', ...(name === LOCAL ? [] : [`${base}local/**`])]
      // What the user set up for unit tests (a DOM, mocks, fake timers) would stand between the game and its page.
      Object.assign(test, { setupFiles, environment: 'node', includeSource: [], dir: undefined, projects: undefined })
      // Vitest runs the root config's by itself.
      test.globalSetup = []
      if (test.browser) test.browser = { enabled: false }
      if (test.typecheck) test.typecheck = { enabled: false }
    },
  }
}

/** Declares our two projects beside the user's. A config with no projects becomes the first. */
export function declareProjects(config: ViteUserConfig, folder: Folder, forEveryProject: () => Plugin[]): void {
  const test = (config.test ??= {})
  const theirs = (test.projects ?? [rootAsProject(config)]).map((project) =>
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

/** Given its own config file, Vitest runs the root as it would with no projects: unnamed, and with every CLI option. */
function rootAsProject(config: ViteUserConfig & { configFile?: string | false }): TestProjectConfiguration {
  const { configFile, test } = config
  if (configFile && isProjectConfigName(basename(configFile))) return configFile
  return { extends: true, plugins: [{ name: ROOT_STAND_IN }], test: { name: test?.name } }
}

/** Where the root config could not be listed as a project, puts the root in the place that was held for it. */
export function replaceRootStandIn(vitest: Vitest): void {
  vitest.projects = vitest.projects.map((project) => {
    // Vitest has made a project for each browser, which the root alone would not be.
    const isStandIn = pluginOf(project, ROOT_STAND_IN) && !project.config.browser.enabled
    return isStandIn ? rootProjectOf(vitest) : project
  })
}

/** Leaves out each of our projects that `--project` does not ask for. One that is asked for must have files. */
export function keepAskedFor(vitest: Vitest): void {
  // Merged reports may be of any project.
  if (vitest.config.mergeReports) return
  const asked = [vitest.config.project].flat().filter((pattern) => !pattern.startsWith('!'))
  const isAsked = (name: string) => asked.some((pattern) => wildcardToRegExp(pattern).test(name))
  vitest.projects = vitest.projects.filter((project) => !isOurs(project) || isAsked(project.name))
  // A wildcard takes what there is, but a name is a request.
  for (const project of vitest.projects) {
    const plugin = pluginOf(project, OUR_PROJECT)
    if (plugin && asked.includes(project.name)) requireFiles(project, plugin.api.dir)
  }
}

const escapeRegExp = (text: string) => text.replaceAll(/[\\^$.+?()[\]{}|]/g, '\\$&')

const wildcardToRegExp = (pattern: string) => new RegExp(`^${pattern.split('*').map(escapeRegExp).join('.*')}$`, 'i')

function requireFiles({ name, config }: TestProject, dir: string) {
  const isLocal = /playthrough-local\)?$/.test(name)
  const folder = resolve(config.root, dir, isLocal ? 'local' : '')
  const skipped = ['node_modules', '.git', ...(isLocal ? [] : ['local'])].map((part) => join(folder, part))
  if (existsSync(folder) && hasPlaythroughFile(folder, skipped)) return
  throw new Error(
    `The project "${name}" has no *.playthrough.ts or *.playthrough.js file in ${folder}. ${contentsOf(folder)}`,
  )
}

function hasPlaythroughFile(folder: string, skipped: string[]): boolean {
  if (skipped.includes(folder)) return false
  return readdirSync(folder, { withFileTypes: true }).some((entry) =>
    entry.isDirectory() ? hasPlaythroughFile(join(folder, entry.name), skipped) : IS_FILE.test(entry.name),
  )
}

function contentsOf(folder: string): string {
  if (!existsSync(folder)) return 'There is no such folder.'
  const names = readdirSync(folder).map((entry) => JSON.stringify(entry))
  return names.length > 0 ? `It holds ${names.slice(0, 10).join(', ')}.` : 'It is empty.'
}

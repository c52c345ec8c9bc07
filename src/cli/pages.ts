import { readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { loadSettings } from '../server/config.ts'
import { encoded, isFile, isFolder, isInside, slashed } from '../server/files.ts'
import { UsageError } from './command.ts'
import { findUp, manifestAt } from './installed.ts'

const NO_GAME = /^(\..*|node_modules|coverage|playwright-report|test-results|__\w+__)$/
const BUILT = /^(dist|build|out)$/
const DEEPEST = 3
const MOST_LISTED = 12

function pagesIn(dir: string, depth = 1): string[] {
  const entries = readdirSync(dir, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
  return entries.flatMap((entry) => {
    const path = join(dir, entry.name)
    if (entry.isDirectory()) return depth < DEEPEST && !NO_GAME.test(entry.name) ? pagesIn(path, depth + 1) : []
    return /\.html?$/i.test(entry.name) && isFile(path) ? [path] : []
  })
}

/** A bundler's template, with its gaps to fill in, does not run as it stands. */
function hasScript(file: string): boolean {
  const html = readFileSync(file, 'latin1')
  return /<script\b/i.test(html) && !/htmlWebpackPlugin\.|%PUBLIC_URL%/.test(html)
}

/** Its sources count on loaders that only its own build has. */
function isWebpackProject(cwd: string): boolean {
  const { dependencies, devDependencies } = manifestAt(findUp(cwd, 'package.json')) ?? {}
  const packages = { ...dependencies, ...devDependencies }
  return !('vite' in packages) && ['webpack', 'react-scripts', '@vue/cli-service'].some((name) => name in packages)
}

/** The page that a visitor would land on: of the sources if they have one that can run, and else of a build. */
function search(cwd: string, viteRoot: string, command: string): string {
  const front = [...new Set([join(viteRoot, 'index.html'), join(cwd, 'index.html')])].filter(isFile)
  const known = front.find(hasScript)
  const prefersBuild = isWebpackProject(cwd)
  if (known && !prefersBuild) return known

  const pages = pagesIn(cwd)
  const isBuilt = (file: string) =>
    slashed(relative(cwd, file))
      .split('/')
      .some((part) => BUILT.test(part))
  const scripted = pages.filter(hasScript)
  const sources = scripted.filter((file) => !isBuilt(file))
  const built = scripted.filter(isBuilt)
  if (known && built.length === 0) return known
  const kind = sources.length === 0 || (prefersBuild && built.length > 0) ? built : sources
  // An index in a subfolder may be a manual's, so it does not outrank a page at the top.
  const indexes = kind.filter((file) => /^index\./i.test(basename(file)) || dirname(file) === cwd)
  // A Vite plugin may put the script in.
  const best = [indexes, kind, front].find((files) => files.length > 0) ?? []
  if (best.length === 1) return best[0]

  const listed = scripted.length > 0 ? scripted : pages
  const lines = listed.slice(0, MOST_LISTED).map((file) => `  ${slashed(relative(cwd, file))}`)
  if (listed.length > MOST_LISTED) lines.push(`  and ${listed.length - MOST_LISTED} more`)
  let problem = `There is no HTML page in ${cwd}. If a bundler writes it, build the game first.`
  if (best.length > 0) problem = 'Several pages could be the game:'
  else if (pages.length > 0)
    problem = 'No page here has a script. If a bundler adds it, build the game first. The pages are:'
  throw new Error([problem, ...lines, '', `Name the page: npx playthrough ${command} path/to/page.html`].join('\n'))
}

function given(argument: string, folders: string[]): { file: string; query: string } {
  const [, path, query] = /^([^?#]*)(.*)$/s.exec(argument)!
  for (const one of [
    { path: argument, query: '' },
    { path, query },
  ]) {
    const places = folders.flatMap((folder) => [resolve(folder, one.path), join(folder, one.path)])
    const file = places.map((place) => (isFolder(place) ? join(place, 'index.html') : place)).find(isFile)
    if (file && !/\.html?$/i.test(file)) throw new UsageError(`${JSON.stringify(argument)} is not an HTML page.`)
    if (file) return { file, query: one.query }
  }
  throw new UsageError(`There is no page ${JSON.stringify(argument)} in ${folders[0]}.`)
}

/** The file of the page that `argument` names, or else of the project's one game. */
export async function findPage(cwd: string, command: string, argument?: string) {
  const { root: viteRoot } = await loadSettings({ root: cwd }, cwd)
  const found =
    argument === undefined ? { file: search(cwd, viteRoot, command), query: '' } : given(argument, [cwd, viteRoot])
  if (!isInside(cwd, found.file)) {
    throw new UsageError(
      `${found.file} is outside this project. Run the command in ${dirname(found.file)} or above it.`,
    )
  }
  return {
    file: found.file,
    /** As a definition's `page`, in a Vitest project with this root. */
    from(root: string): string {
      const fromVite = relative(viteRoot, found.file)
      const isServed = isInside(viteRoot, found.file) && !isFile(join(root, fromVite))
      return encoded(slashed(isServed ? fromVite : relative(root, found.file))) + found.query
    },
  }
}

import { basename, dirname, extname, join, parse } from 'node:path'
import { isInside, isPackaged } from '../../server/files.ts'
import { foldersUpFrom, realPath, type Disk } from './disk.ts'
import { isLockFile, isProse, isReadme, isTestFile, isTestFolder, isToolName } from './file-kinds.ts'

export interface GameTest {
  root: string
  /** The test file and what it imports. */
  sources: string[]
  /** The Vitest config and what it imports. */
  configs: string[]
  /** Empty where they are not known. */
  pages: string[]
}

/** What a test may load, going by every path in its text, in its games' folders, and in the files that those name. */
export interface Reach {
  /** The last step of each path. */
  names: Set<string>
  /** The extensions of those names, or of what is left of a name after a wildcard. */
  extensions: Set<string>
  /** Folders that are named as a whole. */
  folders: Set<string>
  /** Folders in which some file is named. */
  entered: Set<string>
}

const SETTINGS = /^(vite\.config\.[cm]?[jt]s|package\.json|[tj]sconfig.*\.json)$/
const PACKAGE_NAME = /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/

/** A game reaches these only by naming them. */
function isSkipped(name: string): boolean {
  const isForPeople = isProse(name) || isReadme(name)
  const isForTools = name === 'node_modules' || name.startsWith('.') || isToolName(name) || isLockFile(name)
  return isForPeople || isForTools || isTestFile(name) || isTestFolder(name)
}

export function reachOf({ root, sources, configs, pages }: GameTest, disk: Disk): Reach {
  const reach: Reach = { names: new Set(), extensions: new Set(), folders: new Set(), entered: new Set() }
  const pageFolders = pages.length > 0 ? pages.map((page) => dirname(page)) : [root]
  /** Any of these may be what a URL's first slash stands for. */
  const siteRoots = new Set(pageFolders.flatMap(foldersUpFrom).filter((folder) => isInside(root, folder)))
  const files = new Set([...sources, ...configs])
  const walked = new Set<string>()

  function walk(folder: string) {
    if (walked.has(folder)) return
    walked.add(folder)
    for (const [name, entry] of disk.list(folder) ?? []) {
      if (isSkipped(name)) continue
      const path = join(folder, name)
      if (entry.isDirectory()) walk(path)
      else if (entry.isSymbolicLink()) add(realPath(path))
      else if (entry.isFile()) files.add(path)
    }
  }

  function addFolder(folder: string) {
    reach.folders.add(folder)
    // '../..' may lead to the whole disk.
    walk(isInside(folder, root) ? root : folder)
  }

  function add(path: string) {
    const folder = dirname(path)
    const entries = disk.list(folder)
    if (!entries || isPackaged(join(path, '/'))) return
    reach.entered.add(folder)
    const entry = entries.get(basename(path))
    if (entry?.isDirectory()) addFolder(path)
    else if (entry?.isFile()) files.add(path)
    else if (entry?.isSymbolicLink() && realPath(path) !== path) add(realPath(path))
    // An import may leave out the extension, or give `.js` for `.ts`.
    for (const extension of ['.js', '.mjs', '.jsx', '.ts', '.mts', '.tsx', '.json']) {
      const name = parse(path).name + extension
      if (entries.get(name)?.isFile()) files.add(join(folder, name))
    }
  }

  /** Where a path that `file` mentions may lead. */
  function placesOf(path: string, file: string): string[] {
    const own = dirname(file)
    if (path === '.' || path === './') return [own]
    if (path.startsWith('.')) return [own, ...pageFolders, root].map((base) => join(base, path, '.'))
    if (path === '/') return [...siteRoots]
    // Its first steps may be an alias, or the site's `base`.
    const steps = path.split('/').filter(Boolean)
    const tails = steps.map((_, index) => steps.slice(index).join('/'))
    // By its last step alone, every page would be the site's front page, which links to all the games.
    if (tails.length > 1 && path.endsWith('.html')) tails.pop()
    return [own, ...siteRoots].flatMap((base) => tails.map((tail) => join(base, tail)))
  }

  /** A package of the same monorepo is a link in node_modules. */
  function addLinkedPackage(path: string, file: string) {
    const name = PACKAGE_NAME.exec(path)?.[0]
    if (!name || name === 'vitest-playthrough') return
    for (const folder of foldersUpFrom(dirname(file))) {
      const link = join(folder, 'node_modules', name)
      if (disk.list(dirname(link))?.get(basename(link))?.isSymbolicLink()) add(realPath(link))
    }
  }

  for (const folder of pageFolders) walk(folder)
  for (const folder of siteRoots) {
    if (disk.list(folder)?.has('public')) add(join(folder, 'public'))
    for (const name of disk.list(folder)?.keys() ?? []) if (SETTINGS.test(name)) files.add(join(folder, name))
  }
  // The set grows as it is read.
  for (const file of files) {
    const { paths, folders } = disk.mentionsOf(file)
    for (const path of [...paths, ...folders]) {
      for (const place of placesOf(path, file)) add(place)
      addLinkedPackage(path, file)
      const name = basename(path)
      reach.names.add(name)
      if (!isReadme(name)) reach.extensions.add(extname(`x${name}`).toLowerCase())
    }
  }
  return reach
}

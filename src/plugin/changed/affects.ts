import { basename, dirname, extname, parse, relative, sep } from 'node:path'
import { isInside } from '../../server/files.ts'
import { foldersUpFrom, type Disk } from './disk.ts'
import { isProse, isReadme, isScript, isTestFile, isTestFolder, isToolName } from './file-kinds.ts'
import { reachOf, type GameTest, type Reach } from './reach.ts'

/**
 * Whether a change to any of the files can alter what the test's games do. A game may work out any URL as it runs, so
 * the answer is yes unless the file plainly belongs to something else, and nothing that the test reaches leads to it.
 */
export function isAffected(test: GameTest, changed: string[], disk: Disk): boolean {
  const doubts = changed.map((file) => doubtAbout(file, test, disk))
  if (doubts.includes(undefined)) return true
  if (doubts.length === 0) return false
  const reach = reachOf(test, disk)
  return doubts.some((isReached) => isReached!(reach))
}

/** For a file that belongs to something else: how to tell whether the test reaches it all the same. */
function doubtAbout(file: string, test: GameTest, disk: Disk): ((reach: Reach) => boolean) | undefined {
  if (test.sources.includes(file) || test.configs.includes(file)) return undefined
  const { name: stem, base: name } = parse(file)
  const isNamed = ({ names }: Reach) => names.has(name) || names.has(stem) || names.has(`${stem}.js`)

  if (relative(test.root, file).split(sep).some(isToolName)) return () => false
  if (isTestFile(file)) {
    // A game may load its own `${enemy}.spec.js`.
    const ending = extname(stem) + extname(file)
    return (reach) => isNamed(reach) || reach.names.has(ending) || reach.names.has(`*${ending}`)
  }
  if (isReadme(file)) return ({ names }) => names.has(name)
  if (isProse(file)) return (reach) => reach.extensions.has(extname(file).toLowerCase()) || isNamed(reach)

  // What follows needs to know where the games are.
  if (test.pages.length === 0) return undefined
  const isInNamedFolder = ({ folders }: Reach) => [...folders].some((folder) => isInside(folder, file))
  const apart = foldersApart(file, test)

  const isTestHelper = isScript(file) && apart.some((folder) => isTestFolder(basename(folder)))
  if (isTestHelper) return (reach) => isNamed(reach) || isInNamedFolder(reach)

  if (test.pages.some((page) => isInside(dirname(page), file))) return undefined
  const other = apart.findLast((folder) => isGameOrPackage(folder, disk))
  if (!other) return undefined
  return (reach) => {
    const visited = [...reach.entered, ...reach.folders]
    return isInNamedFolder(reach) || visited.some((folder) => isInside(other, folder))
  }
}

/** The folders that hold the file, but neither the root nor a page of the test. */
function foldersApart(file: string, { root, pages }: GameTest): string[] {
  return foldersUpFrom(dirname(file)).filter((folder) => ![root, ...pages].some((own) => isInside(folder, own)))
}

function isGameOrPackage(folder: string, disk: Disk): boolean {
  const names = [...(disk.list(folder)?.keys() ?? [])]
  return names.some((name) => name === 'package.json' || /\.html?$/i.test(name))
}

import type { CdnScript } from './cdn-scripts.ts'
import type { Published } from './cdn.ts'
import { isFile, isInside, within } from './files.ts'
import { installCommand } from './install-command.ts'
import { packageNameOf, type Manifest } from './manifests.ts'
import { missing, type Refusal } from './protocol.ts'
import { copiesOf, matchingCopy, type Wanted } from './versions.ts'

export interface PackageFinder {
  /** The folder from which packages are looked for. */
  from: string
  /** All that the game is seen to ask of CDNs. */
  cdnScripts(): CdnScript[]
  resolve(specifier: string): Promise<string | undefined>
  notify(notice: string): void
}

/** Folders that cdnjs leaves out of its URLs. */
const FOLDERS = ['', 'dist/', 'build/', 'lib/']

/** The installed copy of a file that a CDN would serve: of the version that is named, if the project has that. */
export async function findInstalled(published: Published, finder: PackageFinder): Promise<string | Refusal> {
  const { name, version, path, converts } = published
  const { from } = finder
  function installAll() {
    const known = finder.cdnScripts()
    // Or else a page would get a command for each icon font, beside the one that it needs.
    const isExtra = path.endsWith('.css') && !known.some((one) => one.name === name)
    return isExtra ? undefined : installCommand([...known, published], from)
  }
  // A URL with no version meant the latest when the page was written, which is the one that its other URLs name.
  const named = version ? undefined : finder.cdnScripts().find((one) => one.name === name && one.version)
  const matching = (named && matchingCopy(named, from)) ?? matchingCopy(published, from)
  const copy = matching ?? copiesOf(published, from).at(0)
  if (!copy) {
    const install = installAll()
    const advice = install ? ` Run: ${install}` : ''
    return { ...missing(`the package "${name}" is not installed, and no CDN is reached.${advice}`), install }
  }

  const { specifier, dir, manifest } = copy
  const resolved = converts && (await finder.resolve(path ? `${specifier}/${path}` : specifier))
  const file = resolved || fileIn(dir, path, manifest)
  const install = matching ? undefined : installAll()
  if (!file) {
    const advice = install ? ` The page asks for ${version}. Run: ${install}` : ''
    return { ...missing(`the installed ${name} ${manifest.version} has no file "${path}".${advice}`), install }
  }
  if (install) {
    finder.notify(
      `The page asks a CDN for ${name} ${version} and gets the installed ${manifest.version}. To match it, run: ${install}`,
    )
  }
  return file
}

/**
 * A bare import in a package, led to the copy that the page uses. A package under an alias knows itself and its peers
 * only by their own names, which would give a second three.
 */
export function aliased(
  specifier: string,
  importer: string,
  finder: Pick<PackageFinder, 'from' | 'cdnScripts'>,
): string {
  const name = packageNameOf(specifier)
  const { from } = finder
  const isImported = (one: CdnScript) => one.name === name && !one.isClassic && !one.path.includes('/libs/')
  const named: Wanted | undefined = finder.cdnScripts().find((one) => isImported(one) && one.version)
  const copy =
    copiesOf({ name }, from).find(({ dir }) => isInside(dir, importer)) ?? (named && matchingCopy(named, from))
  return copy ? copy.specifier + specifier.slice(name.length) : specifier
}

function fileIn(dir: string, path: string, { unpkg, jsdelivr, browser, main }: Manifest): string | undefined {
  const entries = [unpkg, jsdelivr, browser, main, 'index.js'].filter((entry) => typeof entry === 'string')
  // CDNs minify on request, and three has moved its decoders.
  const names = path
    ? [
        path,
        path.replace(/\.min(?=\.\w+$)/, ''),
        path.replace(/\/js(m?)\/libs\//, (_, m) => `/js${m ? '' : 'm'}/libs/`),
      ]
    : entries
  const paths = names.flatMap((name) => FOLDERS.flatMap((folder) => [folder + name, `${folder}${name}.js`]))
  return paths.map((one) => within(dir, one)).find((file) => file && isFile(file))
}

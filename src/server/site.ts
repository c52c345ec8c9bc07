import { join, relative, resolve } from 'node:path'
import { ORIGIN, missing, type Refusal } from './protocol.ts'
import { cdnScriptsOf, type CdnScript } from './cdn-scripts.ts'
import { publishedAt } from './cdn.ts'
import type { Settings } from './config.ts'
import type { DevServer } from './dev-server.ts'
import { encoded, isFile, isInside, isPackaged, slashed, within } from './files.ts'
import { aliased, findInstalled } from './packages.ts'
import { baseOf, type Placement } from './placement.ts'
import { decoded } from './text.ts'
import { isFileLoadingAllowed } from './vite.ts'

export interface SiteContext {
  /** The project's root. */
  root: string
  placement: Placement
  /** The game is one that the test imports, so its URLs are Vitest's, which have no base. */
  isEmptyPage: boolean
  settings: Settings
  server: () => Promise<DevServer>
  /** The answer depends on this file, or on its absence. */
  use: (file: string) => void
  notify: (notice: string) => void
}

/** Where a URL leads. */
export interface Destination {
  /** The path that Vite knows it by, without the base. Only what Vite serves has one. */
  path?: string
  file?: string
  /** The file is in a build or in the public folder, so nothing transforms it. */
  isVerbatim?: boolean
  /** There is such a file, but Vite would not serve it. */
  isForbidden?: boolean
}

const PACKAGE_FOLDER = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/

/** On Windows, the drive's letter follows the prefix. */
const fileOutsideRoot = (path: string) => resolve(decoded(path).replace(/^\/@fs(\/(?=\w:))?/, ''))

/** A page is placed anew each time that it opens. */
const cdnScripts = new WeakMap<Placement, CdnScript[]>()
/** The pages that have asked a CDN for a module. No other pays for a search for aliases. */
const usesCdn = new WeakSet<Placement>()

/** The URLs of one page's site, and the files behind them. */
export class Site {
  readonly context: SiteContext
  readonly base: string

  constructor(context: SiteContext) {
    this.context = context
    this.base = baseOf(context.settings)
  }

  /** A file's path from the project's root. */
  nameOf(file: string): string {
    return slashed(relative(this.context.root, file))
  }

  /** The one URL of a file that Vite serves. */
  urlOf(file: string): string {
    const { root } = this.context.settings
    const path = isInside(root, file) ? slashed(relative(root, file)) : slashed(join('@fs', file))
    return new URL(this.base + encoded(path), ORIGIN).href
  }

  /** The same as a path, without the base. */
  pathOf(file: string): string {
    return new URL(this.urlOf(file)).pathname.slice(this.base.length - 1)
  }

  /** The URL that an import leads to under Vite's rules, aliases included. */
  async resolve(specifier: string, importer: string, isRequire = false): Promise<string | undefined> {
    const finder = { from: this.context.settings.root, cdnScripts: () => this.#cdnScripts() }
    const mayBeAliased = isPackaged(importer) && /^[@\w]/.test(specifier) && usesCdn.has(this.context.placement)
    const wanted = mayBeAliased ? aliased(specifier, importer, finder) : specifier
    const id = await this.#resolveId(wanted, importer, isRequire)
    if (!id || /^(https?|data):/.test(id)) return id
    const [, file, query = ''] = /^([^?]*)(\?.*)?$/s.exec(id)!
    if (!isFile(file)) return new URL(`${this.base}@id/${id.replace('\0', '__x00__')}`, ORIGIN).href
    await this.#allow(file)
    return this.urlOf(file) + query
  }

  #cdnScripts(): CdnScript[] {
    const { placement, settings } = this.context
    if (!placement.page) return []
    if (!cdnScripts.has(placement)) cdnScripts.set(placement, cdnScriptsOf(placement.page.file, settings.root))
    return cdnScripts.get(placement)!
  }

  async #resolveId(specifier: string, importer: string, isRequire: boolean) {
    const { pluginContainer } = (await this.context.server()).vite.environments.client
    const required = { kind: 'require-call', custom: { 'node-resolve': { isRequire: true } } } as const
    const found = await pluginContainer
      .resolveId(specifier, slashed(importer), isRequire ? required : {})
      .catch(() => null)
    return found?.id
  }

  async find(url: URL, as: 'module' | 'file'): Promise<Destination | Refusal> {
    if (url.origin !== ORIGIN) return this.#findPublished(url, as)
    const { placement, settings, use } = this.context
    function existing(file: string | undefined) {
      if (!file) return undefined
      use(file)
      return isFile(file) ? file : undefined
    }

    const { build, mount } = placement
    const buildMount = build?.mounts.find((one) => url.pathname.startsWith(one))
    if (build && buildMount) {
      const inner = url.pathname.slice(buildMount.length)
      const isFolder = inner === '' || inner.endsWith('/')
      const file = existing(within(build.dir, isFolder ? `${inner}index.html` : inner))
      if (file) return { file, isVerbatim: true }
    }
    const isImported = /^(@fs|@id|@vite|node_modules)\//.test(url.pathname.slice(this.base.length))
    if (buildMount && !isImported && placement.page && isInside(build!.dir, placement.page.file)) return {}

    const prefixes = (mount === '/' && !this.context.isEmptyPage ? [this.base] : [mount, this.base])
      .filter((one) => url.pathname.startsWith(one))
      .sort((a, b) => b.length - a.length)
    const paths = prefixes.map((prefix) => url.pathname.slice(prefix.length - 1))
    const publicDir = settings.publicDir !== false && resolve(settings.root, settings.publicDir ?? 'public')
    for (const path of paths) {
      const publicFile = publicDir && existing(within(publicDir, path))
      if (publicFile && !url.searchParams.has('import')) return { path, file: publicFile, isVerbatim: true }
      const file = existing(path.startsWith('/@fs/') ? fileOutsideRoot(path) : within(settings.root, path))
      if (file) return (await this.isAllowed(file)) ? { path, file } : { isForbidden: true }
    }
    for (const folder of placement.fallbacks ?? []) {
      const file = existing(within(folder, url.pathname))
      if (file && (await this.isAllowed(file))) return { path: this.pathOf(file), file }
    }
    return { path: paths[0] }
  }

  /** Whether Vite would serve the file. */
  async isAllowed(file: string): Promise<boolean> {
    const { config } = (await this.context.server()).vite.environments.client
    if (!isFileLoadingAllowed(config, slashed(file))) return false
    await this.#allow(file)
    return true
  }

  /** As in Vite, an import makes a file servable. A package's comes with the rest of it, such as its decoders. */
  async #allow(file: string) {
    const { config } = (await this.context.server()).vite.environments.client
    const allowed = PACKAGE_FOLDER.exec(slashed(file))?.[0] ?? slashed(file)
    const { allow } = config.server.fs
    if (!allow.some((one) => allowed === one || allowed.startsWith(`${one}/`))) allow.push(allowed)
  }

  async #findPublished(url: URL, as: 'module' | 'file'): Promise<Destination | Refusal> {
    const published = publishedAt(url)
    if (!published) return missing('offline: it is outside the page’s origin, and no entry of `routes` matches it')
    const { settings, notify, placement } = this.context
    if (as === 'module') usesCdn.add(placement)
    const importer = join(settings.root, 'index.html')
    const file = await findInstalled(
      { ...published, converts: published.converts && as === 'module' },
      {
        from: settings.root,
        notify,
        cdnScripts: () => this.#cdnScripts(),
        resolve: async (specifier) => {
          const id = await this.#resolveId(specifier, importer, false)
          return id && isFile(id) ? resolve(id) : undefined
        },
      },
    )
    if (typeof file !== 'string') return file
    await this.#allow(file)
    return { file, path: this.pathOf(file) }
  }
}

import { resolve } from 'node:path'
import { shown } from '../../page/loads/failures.ts'
import { locate } from '../../page/modules/locate.ts'
import type { PageOptions } from '../../page/options.ts'
import { handlerFor } from '../../page/loads/route-answer.ts'
import { connectAs, type Connection } from '../../server/connection.ts'
import { isRefusal, ORIGIN, type ModuleSource, type Refusal, type Requester } from '../../server/protocol.ts'
import { decoded } from '../../server/text.ts'
import { didYouMean } from '../../text/near-misses.ts'
import { PATHS } from '../protocol.ts'
import { prepareDocument, type Prepared } from './document.ts'
import { Modules } from './modules.ts'
import type { Walkthrough } from './walkthrough.ts'

const PLACE = new RegExp(`${ORIGIN}/\\S*?:\\d+:\\d+`, 'g')

/** What Chromium is served: the game's present document with its modules, and the walkthrough's. */
export class ReplaySite {
  connection!: Connection
  modules!: Modules
  document: Prepared = { html: '<!doctype html>', classics: new Map() }
  readonly walkthrough: Walkthrough
  readonly generated: Map<string, string>
  readonly #options: PageOptions
  readonly #root: string

  constructor(options: PageOptions, root: string, walkthrough: Walkthrough, generated: Map<string, string>) {
    this.#options = options
    this.#root = root
    this.walkthrough = walkthrough
    this.generated = generated
    this.#connect({ page: options.url.pathname, folder: options.folder })
  }

  isRouted = (url: string): boolean => handlerFor(this.#options.routes, url) !== undefined

  async openDocument(requester: Requester, search: string): Promise<{ path: string } | Refusal> {
    this.#connect(requester)
    const page = await this.connection.ask('page', search)
    if (isRefusal(page)) return page
    this.document = await prepareDocument(page, new URL(ORIGIN + page.path), this.connection, this.modules)
    return { path: page.path }
  }

  findModule(path: string): string {
    const wanted = path.replace(/^\.?\//, '')
    const sources = [...this.modules.served.values()]
    const namesOf = ({ file, url }: ModuleSource) => [
      file,
      file.replace(/\.\w+$/, ''),
      decoded(shown(url).replace(/\?.*/s, '')).slice(1),
    ]
    const found =
      sources.find(({ file, url }) => file === wanted && !url.includes('?')) ??
      sources.find((source) => namesOf(source).includes(wanted))
    if (found) return found.url
    const files = sources.map(({ file }) => file)
    throw new Error(`The game has not loaded a module ${JSON.stringify(path)}.${didYouMean(wanted, files)}`)
  }

  /** Gives places as the page with no browser does: the game's from the Vite root, and the walkthrough's in full. */
  locate(stack: string): string {
    return stack.replace(PLACE, (place) => {
      const path = place.slice(ORIGIN.length)
      if (path.startsWith(PATHS.harness)) return place
      if (path.startsWith(PATHS.generated)) return '<anonymous>'
      if (!path.startsWith(PATHS.walkthrough)) return locate(place, { seen: this.modules.served })
      const seen = this.walkthrough.modules.served
      return resolve(this.#root, locate(ORIGIN + path.slice(PATHS.walkthrough.length), { seen }))
    })
  }

  #connect(requester: Requester) {
    const { isRouted, generated } = this
    this.connection = connectAs(requester)
    this.modules = new Modules({
      site: this.connection,
      imports: this.#options.imports,
      prefix: '',
      generated,
      isRouted,
    })
  }
}

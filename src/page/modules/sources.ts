import { shown, type LoadError } from '../loads/failures.ts'
import type { Network } from '../loads/network.ts'
import { isRefusal, missing, type ModuleSource, type Refusal, type ScriptToCover } from '../../server/protocol.ts'
import { decodeText } from '../../server/text.ts'
import type { Realm } from '../realm/realm.ts'
import { collectCounts } from './coverage.ts'

interface Seen extends Partial<Pick<ModuleSource, 'file' | 'map'>> {
  /** From the code that runs to the code that `map` is for, if coverage has rewritten it. */
  rewriting?: string
}

/** The texts of one page's modules. */
export class Sources {
  /** By URL, for stack traces. */
  readonly seen = new Map<string, Seen>()
  /** Whether the test runner counts the lines that the game runs. */
  isCovered = false
  readonly #network: Network

  constructor(network: Network) {
    this.#network = network
  }

  async at(url: string): Promise<ModuleSource | Refusal> {
    const source = await (this.#network.isLocal(url) ? this.#local(url) : this.#network.site.ask('module', url))
    if (isRefusal(source)) return source
    this.seen.set(source.url, source)
    return source
  }

  /** `line` is where in the file at `url` the code begins. */
  async inline(url: string, code: string, line = 1): Promise<ModuleSource | Refusal> {
    return this.#network.site.ask('inline', { url, code: '\n'.repeat(line - 1) + code })
  }

  /** What to run in the script's place so that its lines are counted, if they are to be. The URL is for stack traces. */
  covered(realm: Realm, script: Pick<ScriptToCover, 'url' | 'code' | 'isClassic' | 'isInline'>) {
    const { url, code, isClassic, isInline } = script
    if (!this.isCovered || url.includes('/node_modules/') || this.#network.isLocal(url)) return undefined
    const { file, map } = (!isInline && !isClassic && this.seen.get(url)) || {}
    const covered = this.#network.site.askNow('cover', {
      url,
      code,
      isClassic,
      isInline,
      file,
      mappings: map?.mappings,
    })
    if (isRefusal(covered)) return undefined
    const name = `${url.replace(/#.*/s, '')}#${covered.id}`
    collectCounts(realm, name, covered)
    this.seen.set(name, { file, map, rewriting: covered.mappings })
    return { url: name, code: covered.code }
  }

  async #local(url: string): Promise<ModuleSource | Refusal> {
    const resource = await this.#network.file(url).catch((error: LoadError) => missing(error.why.reason))
    if (isRefusal(resource)) return resource
    const text = decodeText(resource.bytes)
    const code = resource.type.includes('json') ? `export default JSON.parse(${JSON.stringify(text)})` : text
    const source = await this.inline(url, code)
    return isRefusal(source) ? source : { ...source, file: shown(url) }
  }
}

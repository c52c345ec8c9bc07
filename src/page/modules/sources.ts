import { shown, type LoadError } from '../loads/failures.ts'
import type { Network } from '../loads/network.ts'
import { isRefusal, missing, type ModuleSource, type Refusal } from '../../server/protocol.ts'
import { decodeText } from '../../server/text.ts'

/** The texts of one page's modules. */
export class Sources {
  /** By URL, for stack traces. */
  readonly seen = new Map<string, Pick<ModuleSource, 'file' | 'map'>>()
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

  async #local(url: string): Promise<ModuleSource | Refusal> {
    const resource = await this.#network.file(url).catch((error: LoadError) => missing(error.why.reason))
    if (isRefusal(resource)) return resource
    const text = decodeText(resource.bytes)
    const code = resource.type.includes('json') ? `export default JSON.parse(${JSON.stringify(text)})` : text
    const source = await this.inline(url, code)
    return isRefusal(source) ? source : { ...source, file: shown(url) }
  }
}

import { LoadError } from './failures.ts'
import type { Network } from './network.ts'
import type { Scope } from './scope.ts'

/** Compilation runs on other threads, so each form of it lands as a load. */
export function installWasm({ realm, loads }: Scope, { failures }: Network): void {
  const { WebAssembly: wasm, TypeError } = realm.global
  const compileNative = wasm.compile.bind(wasm)
  const compile = (bytes: BufferSource) => loads.track('WebAssembly.compile', compileNative(bytes))

  // The instance is made on landing, since its start function may call the game.
  async function instantiate(source: BufferSource | WebAssembly.Module, imports?: WebAssembly.Imports) {
    if (Object.prototype.toString.call(source) === '[object WebAssembly.Module]') {
      await loads.track('WebAssembly.instantiate', Promise.resolve())
      return new wasm.Instance(source, imports)
    }
    const module = await compile(source as BufferSource)
    return { module, instance: new wasm.Instance(module, imports) }
  }

  async function bytesOf(source: Response | Promise<Response>) {
    const response = await source
    if (!response.ok) {
      const reason = `${response.status} ${response.statusText}`
      if (response.url) failures.report(new LoadError(response.url, { reason }), 'script')
      throw new TypeError(`WebAssembly: HTTP status code is not ok (${response.status} for ${response.url})`)
    }
    if (response.headers.get('content-type') !== 'application/wasm') {
      throw new TypeError("WebAssembly: Incorrect response MIME type. Expected 'application/wasm'.")
    }
    return response.arrayBuffer()
  }

  Object.assign(wasm, {
    compile,
    instantiate,
    compileStreaming: async (source: Response) => compile(await bytesOf(source)),
    instantiateStreaming: async (source: Response, imports?: WebAssembly.Imports) =>
      instantiate(await bytesOf(source), imports),
  })
  realm.expose({ WebAssembly: wasm })
}

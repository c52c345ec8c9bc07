import { readFileSync } from 'node:fs'

const read = (path) => readFileSync(new URL(path, import.meta.url))

const HEADER_LENGTH = 8
const CUSTOM_SECTION = 0

/**
 * Custom sections hold names and debugging information, and are 12 of this module's 14 MB. A section is an id, its length
 * in LEB128, and its contents: https://webassembly.github.io/spec/core/binary/modules.html#sections
 */
function withoutCustomSections(wasm) {
  const kept = [wasm.subarray(0, HEADER_LENGTH)]
  for (let start = HEADER_LENGTH; start < wasm.length;) {
    let [at, length, shift] = [start, 0, 0]
    do {
      length += (wasm[++at] & 0x7f) << shift
      shift += 7
    } while (wasm[at] & 0x80)
    const end = at + 1 + length
    if (wasm[start] !== CUSTOM_SECTION) kept.push(wasm.subarray(start, end))
    start = end
  }
  return Buffer.concat(kept)
}

/** A Rolldown plugin that puts spglsl's compiler in dist/glsl. It goes after the plugin that writes LICENSES.md. */
export const shipGlslCompiler = {
  name: 'ship-glsl-compiler',
  load: {
    filter: { id: /[\\/]glsl[\\/]compiler-folder\.ts$/ },
    handler: () => `import { fileURLToPath } from 'node:url'
      export const compilerFolder = () => fileURLToPath(new URL('../glsl', import.meta.url))`,
  },
  generateBundle(_, bundle) {
    const wasm = withoutCustomSections(read('../node_modules/spglsl/wasm/spglsl.wasm'))
    this.emitFile({ type: 'asset', fileName: 'glsl/spglsl.wasm', source: wasm })
    this.emitFile({ type: 'asset', fileName: 'glsl/spglsl.js', source: read('../node_modules/spglsl/wasm/spglsl.js') })
    const notice = `## ANGLE\n\nIt is compiled into spglsl's WebAssembly.\n\n${read('angle-licence.txt').toString()}`
    bundle['LICENSES.md'].source += `\n${notice}`
  },
}

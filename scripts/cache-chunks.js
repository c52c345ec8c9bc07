import { isBuiltin } from 'node:module'
import { posix } from 'node:path'

/** A smaller chunk is compiled as quickly as its cache is read. */
const WORTH_CACHING = 60_000

/** The entry that `src/cache/code.ts` must be built as. */
export const CODE_CACHE = 'chunks/code-cache'

const toAscii = (text) =>
  text.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)

function* nodesIn(node) {
  if (node?.type) yield node
  if (typeof node === 'object') for (const child of Object.values(node ?? {})) yield* nodesIn(child)
}

/** Importing a built-in reads all its members, and so loads the lazy ones. Requiring it does not. */
function asRequires({ specifiers, source }) {
  const member = ({ imported }) => (imported ? `.${imported.name}` : '')
  return specifiers.map((one) => `const ${one.local.name} = __requireBuiltin(${source.raw})${member(one)};`).join(' ')
}

/** Splits a module into a script, whose value is a function, and a module with the same imports and exports that calls it. */
function split(program, code, name) {
  const links = []
  const [taken, made] = [new Set(), new Set()]
  const edits = []
  const textOf = ({ start, end }) => code.slice(start, end)
  for (const node of nodesIn(program)) {
    if (node.type === 'ImportDeclaration' && isBuiltin(node.source.value))
      edits.push({ ...node, text: asRequires(node) })
    else if (node.type === 'ImportDeclaration' || node.type === 'ExportNamedDeclaration') {
      for (const { local } of node.specifiers) (node.type === 'ImportDeclaration' ? taken : made).add(local.name)
      links.push(textOf(node))
      edits.push({ ...node, text: '' })
    } else if (node.type === 'ImportExpression')
      edits.push({ start: node.start, end: node.start + 6, text: '__import' })
    else if (node.type === 'MetaProperty' && node.meta.name === 'import') edits.push({ ...node, text: '__meta' })
  }
  const kept = edits.map(({ start, text }, at) => code.slice(edits[at - 1]?.end ?? 0, start) + text)
  const body = kept.join('') + code.slice(edits.at(-1).end)

  const [inputs, outputs] = [[...taken].join(), [...made].filter((one) => !taken.has(one)).join()]
  return {
    script: toAscii(
      `(function (__meta, __import, __requireBuiltin, __inputs) { 'use strict'; const [${inputs}] = __inputs; ${body}\nreturn [${outputs}] })`,
    ),
    module: [
      `import { createRequire as __makeRequire } from 'node:module'`,
      `import { evaluateChunk } from '../${CODE_CACHE}.js'`,
      ...links,
      `const __run = evaluateChunk(new URL('./${posix.basename(name)}', import.meta.url))`,
      `const [${outputs}] = __run(import.meta, (id) => import(id), __makeRequire(import.meta.url), [${inputs}])\n`,
    ].join('\n'),
  }
}

/**
 * A Rolldown plugin for the chunk that plays a game. Node cannot cache the functions that a module has compiled, but it can
 * a script's. Bindings are copied, so no module may assign to an export.
 */
export const cacheChunks = {
  name: 'cache-chunks',
  generateBundle(_, bundle) {
    const lazy = new Set(Object.values(bundle).flatMap((chunk) => (chunk.isDynamicEntry ? chunk.fileName : [])))
    for (const chunk of Object.values(bundle)) {
      if (chunk.type !== 'chunk' || chunk.isEntry || lazy.has(chunk.fileName) || chunk.code.length < WORTH_CACHING)
        continue
      const fileName = chunk.fileName.replace(/js$/, 'script.js')
      const { script, module } = split(this.parse(chunk.code), chunk.code, fileName)
      chunk.code = module
      this.emitFile({ type: 'asset', fileName, source: script })
    }
  },
}

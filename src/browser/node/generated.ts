// The text of the modules that stand between one that imports and what a browser could not give it.

import { facadeText, namespaceOf } from '../../page/modules/commonjs.ts'
import { NODE_ENV } from '../../server/node-env.ts'
import type { ModuleSource } from '../../server/protocol.ts'
import { HOOKS } from '../protocol.ts'

const quoted = JSON.stringify

/** On the first line, so that no line moves. */
export const withMode = (code: string): string =>
  code.includes(NODE_ENV) ? `const ${NODE_ENV} = 'development';${code}` : code

export const standInText = (name: string, names: string[]): string =>
  `import.meta.namespace = () => top.${HOOKS}.standIn(${quoted(name)})\n${facadeText(names, [])}`

/** Shows the CommonJS module at `url` to one that imports `names`. */
export const commonJsFacadeText = (url: string, names: string[]): string =>
  `import load from ${quoted(url)}\nimport.meta.namespace = () => (${String(namespaceOf)})(load())\n${facadeText(names, [])}`

/** A module whose default export runs a CommonJS one, once. `required` has what each `require` leads to. */
export function commonJsText(
  code: string,
  required: Map<string, Pick<ModuleSource, 'url' | 'format' | 'file'>>,
): string {
  const entries = [...required].map(([specifier, { url, format, file }], index) => {
    const name = `$required${index}`
    const value =
      format === 'commonjs'
        ? `${name}.default()`
        : file.endsWith('.json')
          ? `${name}.default`
          : `({ __esModule: true, ...${name} })`
    return {
      line: `import * as ${name} from ${quoted(url)}`,
      branch: `if (specifier === ${quoted(specifier)}) return ${value}`,
    }
  })
  return `function $run(module, exports, require) {${withMode(code.replace(/^#!/, '//'))}
}
${entries.map(({ line }) => line).join('\n')}
function $require(specifier) {
${entries.map(({ branch }) => branch).join('\n')}
throw new Error('Cannot find module ' + JSON.stringify(specifier))
}
var $module
export default function () {
  if ($module) return $module.exports
  $module = { exports: {} }
  $run.call($module.exports, $module, $module.exports, $require)
  return $module.exports
}`
}

/** For a module that is asked for by another URL than its own, and must not run twice. */
export const aliasText = (url: string, hasDefault: boolean): string =>
  `export * from ${quoted(url)}\n${hasDefault ? `export { default } from ${quoted(url)}` : ''}`

/** For a script that fills the global `THREE`, of which the installed three has only the module. */
export const twinText = (url: string): string =>
  `import * as all from ${quoted(url)}\nObject.assign((window.THREE ??= {}), all)`

export const PAGE_GLOBALS = ['window', 'document', 'location']

export const PAGE_GLOBALS_TEXT = `export let ${PAGE_GLOBALS.join(', ')}
top.${HOOKS}.onWindow((given) => ({ ${PAGE_GLOBALS.join(', ')} } = given))`

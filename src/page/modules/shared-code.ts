import type { Script } from 'node:vm'
import { cachedScript } from '../../cache/code.ts'
import type { Realm } from '../realm/realm.ts'
import type { ModuleSource } from '../../server/protocol.ts'
import { announceExports } from '../../three/private.ts'

/**
 * V8 compiles a module again for each realm, but a script once for all of them. So the body of three runs as a script,
 * behind a small module that has its imports and exports. Each realm still evaluates its own copy.
 */
export interface SharedCode {
  facade: Pick<ModuleSource, 'url' | 'code'>
  /** The facade's `import.meta`. */
  metaFor(realm: Realm): object
}

/** These builds are in no cycle and never assign to an export, so a copy of a binding is as good as the binding. */
const THREE = /\/node_modules\/three[^/]*\/build\/three\.(core|module)\.js$/
const LINK = /^(import|export) \{([\w$, ]+)\}( from '[^'\n]+')?;$/gm

const known = new WeakMap<ModuleSource, SharedCode | undefined>()

export function sharedCodeOf(source: ModuleSource): SharedCode | undefined {
  if (!known.has(source)) known.set(source, THREE.test(source.url) && !source.importsLater ? split(source) : undefined)
  return known.get(source)
}

function split({ url, code }: ModuleSource): SharedCode | undefined {
  const links: string[] = []
  const [imported, exported] = [new Set<string>(), new Set<string>()]
  const body = code.replace(LINK, (link, keyword: string, list: string, from?: string) => {
    links.push(link)
    for (const names of list.split(',').map((entry) => entry.trim().split(' as '))) {
      if (keyword === 'import') imported.add(names.at(-1)!)
      else if (!from) exported.add(names[0])
    }
    return ''
  })
  if (exported.size === 0) return undefined

  const [taken, made] = [[...imported].join(), [...exported].filter((name) => !imported.has(name)).join()]
  // All on the first line, so that a stack trace has the file's own line numbers.
  const text = `(function () { 'use strict'; const [${taken}] = arguments; ${body}\nreturn [${made}] })`
  let script: Script
  try {
    script = cachedScript(text, url)
  } catch {
    // It has other syntax that only a module may have, or a fault that is best reported as a module's.
    return undefined
  }
  return {
    facade: { url, code: `${links.join('\n')}\nconst [${made}] = (0, import.meta.run)(${taken})` },
    metaFor: ({ global }) => ({
      run(...imports: unknown[]) {
        const values: unknown[] = script.runInContext(global)(...imports)
        announceExports(global, Object.fromEntries(made.split(',').map((name, i) => [name, values[i]])))
        return values
      },
    }),
  }
}

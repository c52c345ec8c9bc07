import type { Script } from 'node:vm'
import { cachedScript } from '../../cache/code.ts'
import type { ModuleSource } from '../../server/protocol.ts'
import { announceExports } from '../../three/private.ts'
import { withTopLevel } from '../../three/top-level.ts'
import type { Scope } from '../loads/scope.ts'
import type { Reuse } from '../realm/realm.ts'
import { KeptThree, type Evaluated } from './kept-three.ts'

/**
 * V8 compiles a module again for each realm, but a script once for all of them. So the body of three runs as a script,
 * behind a small module that has its imports and exports. Each realm still evaluates its own copy.
 */
export interface SharedCode {
  facade: Pick<ModuleSource, 'url' | 'code'>
  /** The facade's `import.meta`. */
  metaFor(scope: Scope): object
}

/** These builds are in no cycle and never assign to an export, so a copy of a binding is as good as the binding. */
const THREE = /\/node_modules\/three[^/]*\/build\/three\.(core|module)\.js$/
const LINK = /^(import|export) \{([\w$, ]+)\}( from '[^'\n]+')?;$/gm

const known = new Map<string, { code: string; shared: SharedCode | undefined }>()
const keptThrees = new WeakMap<Reuse, KeptThree>()

/** Whether it is the part of three that its other builds share. */
export const isCoreOfThree = ({ url }: ModuleSource): boolean => THREE.exec(url)?.[1] === 'core'

export function sharedCodeOf(source: ModuleSource, isReused: boolean): SharedCode | undefined {
  if (!THREE.test(source.url) || source.importsLater) return undefined
  const key = `${isReused} ${source.url}`
  if (known.get(key)?.code !== source.code) known.set(key, { code: source.code, shared: split(source, isReused) })
  return known.get(key)!.shared
}

function split(source: ModuleSource, isReused: boolean): SharedCode | undefined {
  const { url, code } = source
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

  const [taken, made] = [[...imported].join(), [...exported].filter((name) => !imported.has(name))]
  const opened = isReused ? withTopLevel(body) : undefined
  const evaluated = `{ exports: () => [${made.join()}], topLevel: ${opened?.topLevel} }`
  // All on the first line, so that a stack trace has the file's own line numbers.
  const text = `(function () { 'use strict'; const [${taken}] = arguments; ${opened?.code ?? body}\nreturn ${evaluated} })`
  let script: Script
  try {
    script = cachedScript(text, url, opened ? 'reused' : '')
  } catch {
    // It has other syntax that only a module may have, or a fault that is best reported as a module's.
    return undefined
  }
  return {
    facade: { url, code: `${links.join('\n')}\nconst [${made.join()}] = (0, import.meta.run)(${taken})` },
    metaFor: ({ realm: { global, reuse }, random }) => ({
      run(...imports: unknown[]) {
        const evaluate = (): Evaluated => script.runInContext(global)(...imports)
        if (reuse && !keptThrees.has(reuse)) keptThrees.set(reuse, new KeptThree(global, reuse))
        const values = reuse
          ? keptThrees.get(reuse)!.exportsOf(script, !isCoreOfThree(source), random, evaluate)
          : evaluate().exports()
        announceExports(global, Object.fromEntries(made.map((name, i) => [name, values[i]])))
        return values
      },
    }),
  }
}

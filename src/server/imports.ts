import { init, parse } from 'es-module-lexer'
import QuickLRU from 'quick-lru'
import type { ImportUse, ModuleSource } from './protocol.ts'

const REQUIRE = /(?<![\w$.])require\s*\(\s*(["'`])([^"'`\n$]+)\1\s*\)/g

export type Outline = Pick<ModuleSource, 'format' | 'imports' | 'importsLater' | 'exported'>

/** Each worker asks for the same libraries. */
const libraries = new QuickLRU<string, Outline>({ maxSize: 16 })
const LIBRARY_LENGTH = 100_000

/** What a script imports or requires. Only a package's file may be CommonJS. */
export async function outline(code: string, mayBeCommonJs: boolean): Promise<Outline> {
  if (!mayBeCommonJs || code.length < LIBRARY_LENGTH) return lex(code, mayBeCommonJs)
  if (!libraries.has(code)) libraries.set(code, await lex(code, true))
  return structuredClone(libraries.get(code)!)
}

async function lex(code: string, mayBeCommonJs: boolean): Promise<Outline> {
  await init()
  const imports = new Map<string, ImportUse>()
  let lexed
  try {
    lexed = parse(code)
  } catch {
    // V8 will say what is wrong with it, and where.
    return { format: 'module', imports }
  }
  const [statements, , , hasModuleSyntax] = lexed
  const isCommonJs = mayBeCommonJs && !hasModuleSyntax
  for (const statement of statements) {
    if (!statement.specifier || (statement.type === 'dynamic' && statement.glob)) continue
    const use = imports.get(statement.specifier) ?? { names: [], eager: false }
    imports.set(statement.specifier, use)
    if (statement.type === 'dynamic') continue
    use.eager = true
    use.names.push(...namesIn(code.slice(statement.importStart, statement.start - 1)))
  }
  if (!isCommonJs) return { format: 'module', imports, importsLater: statements.some(({ type }) => type === 'dynamic') }
  for (const [, , specifier] of code.matchAll(REQUIRE)) imports.set(specifier, { names: [], eager: true })
  return { format: 'commonjs', imports, exported: await exportsIn(code) }
}

async function exportsIn(code: string) {
  const lexer = await import('cjs-module-lexer')
  await lexer.init()
  try {
    return lexer.parse(code)
  } catch {
    return undefined
  }
}

/** The names that the start of an import or export statement takes from its module. */
function namesIn(clause: string): string[] {
  const bare = clause.replace(/\/\*[^]*?\*\/|\/\/.*/g, '')
  if (/\*\s*as\b/.test(bare)) return ['*']
  if (bare.includes('*')) return ['...']
  const listed = /\{([^}]*)\}/.exec(bare)?.[1].split(',') ?? []
  return listed.flatMap((item) => /[^\s"']+/.exec(item) ?? [])
}

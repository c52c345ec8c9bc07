import { ORIGIN, PACKAGE_SCHEME } from '../../server/protocol.ts'

/** Specifiers and the URLs that they stand for, longest first. */
type Table = [string, string][]

interface Written {
  imports?: Record<string, unknown>
  scopes?: Record<string, Record<string, unknown>>
}

/** The URL that a specifier is, unless it is a bare name. */
export function urlOf(specifier: string, base: string): string | undefined {
  const from = /^\.{0,2}\//.test(specifier) ? base : undefined
  return URL.canParse(specifier, from) ? new URL(specifier, from).href : undefined
}

const byLength = <Entry extends [string, unknown]>(entries: Entry[]) => entries.sort(([a], [b]) => b.length - a.length)

function tableOf(written: Record<string, unknown> = {}, base: string): Table {
  return Object.entries(written).flatMap(([key, value]) => {
    const url = typeof value === 'string' && urlOf(value, base)
    return url ? [[urlOf(key, base) ?? key, url] as [string, string]] : []
  })
}

function lookUp(table: Table, name: string): string | undefined {
  const entry = table.find(([key]) => key === name || (key.endsWith('/') && name.startsWith(key)))
  return entry && entry[1] + name.slice(entry[0].length)
}

/** The page's import maps, under the definition's `imports`. */
export class ImportMap {
  readonly #packages: Table
  readonly #scopes: [string, Table][]

  constructor(packages: Table, scopes: [string, Table][] = []) {
    this.#packages = packages
    this.#scopes = scopes
  }

  static of(imports: Record<string, string>): ImportMap {
    return new ImportMap(byLength(Object.entries(imports).map(([key, name]) => [key, PACKAGE_SCHEME + name])))
  }

  /** With one more map. HTML: where two name the same specifier, the earlier wins. */
  with(text: string, base: string): ImportMap {
    const { imports, scopes = {} } = JSON.parse(text) as Written
    const added = Object.entries(scopes).map(([scope, table]) => [new URL(scope, base).href, table] as const)
    const tables = new Map(this.#scopes)
    for (const [scope, table] of [...added, ['', imports] as const]) {
      tables.set(scope, byLength([...(tables.get(scope) ?? []), ...tableOf(table, base)]))
    }
    return new ImportMap(this.#packages, byLength([...tables]))
  }

  /** Where a map sends the specifier, if any does. */
  resolve(specifier: string, referrer: string): string | undefined {
    const name = urlOf(specifier, referrer) ?? specifier
    const tables = this.#scopes.filter(([scope]) => referrer.startsWith(scope))
    const mapped = tables.map(([, table]) => lookUp(table, name)).find(Boolean)
    if (mapped?.startsWith(`${ORIGIN}/`)) return mapped
    return this.packageFor(name) ?? (mapped && (this.packageFor(mapped) ?? mapped))
  }

  /** The installed package that the definition puts in the place of a specifier or a URL. */
  packageFor(name: string): string | undefined {
    return lookUp(this.#packages, name)
  }
}

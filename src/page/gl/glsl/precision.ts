import type { Shader } from './compiler.ts'
import type { Variable } from './variables.ts'

const COMMENT = /\/\*[^]*?\*\/|\/\/.*/g

/** Whether the text ends inside an `#if` that may not hold. */
function endsInCondition(text: string): boolean {
  const open: string[] = []
  for (const [, directive, rest] of text.matchAll(/^[ \t]*#[ \t]*(if|el|endif)(.*)/gm)) {
    if (directive !== 'if') open.pop()
    if (directive !== 'endif') open.push(directive + rest.trimEnd())
  }
  return open.some((condition) => condition !== 'ifdef GL_ES')
}

/**
 * The precision of a uniform of floats or ints. The compiler's code does not keep it, so it is read from the source.
 * Undefined where the preprocessor has a say.
 */
export function precisionOf({ name, type }: Variable, { source, stage }: Shader): string | undefined {
  const kind = /^(float|vec\d|mat[\dx]+)$/.test(type) ? 'float' : /^(int|ivec\d)$/.test(type) ? 'int' : undefined
  const text = source.replace(COMMENT, '')
  const pattern = new RegExp(String.raw`\buniform\s+(?:(\w+)\s+)?${type}\s[^;]*?\b${name}\b`, 'g')
  const [declaration, another] = text.matchAll(pattern)
  if (!kind || !declaration || another) return
  if (declaration[1]) return declaration[1].match(/^(lowp|mediump|highp)$/)?.[0]

  const before = text.slice(0, declaration.index)
  const statement = [...before.matchAll(new RegExp(String.raw`\bprecision\s+(\w+)\s+${kind}\b`, 'g'))].at(-1)
  if (!statement) return stage === 'vertex' ? 'highp' : kind === 'int' ? 'mediump' : undefined
  return endsInCondition(before.slice(0, statement.index))
    ? undefined
    : statement[1].match(/^(lowp|mediump|highp)$/)?.[0]
}

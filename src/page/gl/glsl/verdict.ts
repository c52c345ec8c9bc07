import type { ShaderMistake } from '../../page.ts'
import { compileCached } from './cache.ts'
import { WEBGL_1_EXTENSIONS, type Shader, type Stage, type WebGlVersion } from './compiler.ts'
import { mismatchOf, type CompiledShader } from './link.ts'
import { variablesOf, type Variable } from './variables.ts'

export interface ProgramSource extends Record<Stage, string> {
  webgl: WebGlVersion
}

/** Why Chromium would refuse a program. */
export type Mistake = Omit<ShaderMistake, 'kind' | 'drawn'>

export interface Verdict {
  mistake?: Mistake
  /** The uniforms to which three sends values. */
  uniforms: Variable[]
}

/** Line numbers are the source's own only without `#line`. */
const unnumbered = (source: string) => source.replace(/^[ \t]*#[ \t]*line\b.*/gm, '')

const linesOf = (source: string) => source.split(/\r\n|\r|\n/).map((text) => text.trim())

/** A missing semicolon is reported at the next token, so the line before matters as much as the line itself. */
function quote(source: string, line: number): string[] {
  const isCode = (text: string) => text !== '' && !text.startsWith('//')
  return linesOf(source).slice(0, line).filter(isCode).slice(-2)
}

function quoteMatch(source: string, pattern: RegExp): string[] {
  return quote(source, linesOf(source).findLastIndex((text) => pattern.test(text.split('//')[0])) + 1)
}

/** Whether the log is of something that Chromium accepts and this build of its compiler does not. */
function isBeyondCompiler(log: string, { source, webgl }: Shader): boolean {
  const lacking = [...log.matchAll(/'GL_(\w+)' : extension is not supported/g)].map(([, name]) => name)
  return (
    lacking.some((name) => !WEBGL_1_EXTENSIONS.includes(name)) ||
    /'(GL_APPLE_clip_distance|gl_CullDistance)'/.test(log) ||
    (webgl === 1 && log.includes('extension directive must occur before')) ||
    (webgl === 1 && log.includes('array index out of range') && source.includes('GL_EXT_draw_buffers'))
  )
}

function mistakeInLog(log: string, shader: Shader): Mistake | undefined {
  const [, line = 0, message] = /^ERROR: (?:\d+:(\d+): )?(?:'\n?' : )?(.+)/m.exec(log) ?? []
  if (!message || isBeyondCompiler(log, shader)) return
  return { stage: shader.stage, message, lines: quote(shader.source, Number(line)) }
}

/**
 * A loop of GLSL ES 1.00 must have a count that the compiler can work out. This build does not check that.
 * https://registry.khronos.org/webgl/specs/latest/1.0/#SUPPORTED_GLSL_CONSTRUCTS
 */
function mistakeInLoops(
  code: string,
  variables: Map<string, Variable>,
  { stage, source }: Shader,
): Mistake | undefined {
  if (code.startsWith('#version 300')) return
  const bounds = [...code.matchAll(/\bfor\([^;]*;\w+[<>=!]+(?:\w+\()?(\w+)/g)].map(([, name]) => name)
  const bound = bounds.find((name) => variables.has(name))
  if (!bound) return
  const lines = quoteMatch(source, new RegExp(String.raw`\bfor\b.*\b${bound}\b`))
  return { stage, message: `'${bound}' : a loop's bound must be a constant in GLSL ES 1.00`, lines }
}

function judgeShader(shader: Shader): { mistake?: Mistake; compiled?: CompiledShader } {
  const { log, code } = compileCached(shader)
  if (code === undefined) return { mistake: mistakeInLog(log ?? '', shader) }
  const variables = variablesOf(code)
  return { compiled: { ...shader, variables }, mistake: mistakeInLoops(code, variables, shader) }
}

/** Compiles and links a program as Chromium would. What cannot be told is no mistake. */
export function judge(program: ProgramSource): Verdict {
  const [vertex, fragment] = (['vertex', 'fragment'] as const).map((stage) =>
    judgeShader({ stage, source: unnumbered(program[stage]), webgl: program.webgl }),
  )
  const mistake = vertex.mistake ?? fragment.mistake
  if (mistake || !vertex.compiled || !fragment.compiled) return { mistake, uniforms: [] }

  const mismatch = mismatchOf(vertex.compiled, fragment.compiled)
  if (mismatch) {
    const lines = quoteMatch(
      program.fragment,
      new RegExp(String.raw`\b(uniform|varying|in)\s[^(]*\b${mismatch.name}\b`),
    )
    return { mistake: { stage: 'link', message: mismatch.message, lines }, uniforms: [] }
  }
  const variables = [...vertex.compiled.variables.values(), ...fragment.compiled.variables.values()]
  return { uniforms: variables.filter(({ storage, isUsed }) => storage === 'uniform' && isUsed) }
}

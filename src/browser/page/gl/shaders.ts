import type { ShaderMistake } from '../../../page/page.ts'

type Mistake = Omit<ShaderMistake, 'kind' | 'drawn'>

const FIRST_ERROR = /ERROR: \d+:(\d+): *(.*)/

/** Why Chromium has refused a program that was just linked, if it has. */
export function mistakeIn(gl: WebGL2RenderingContext, program: WebGLProgram): Mistake | undefined {
  if (gl.getProgramParameter(program, gl.LINK_STATUS) || gl.isContextLost()) return undefined
  const shader = gl.getAttachedShaders(program)?.find((one) => !gl.getShaderParameter(one, gl.COMPILE_STATUS))
  if (!shader) return { stage: 'link', message: cleaned(gl.getProgramInfoLog(program)), lines: [] }

  const stage = gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.VERTEX_SHADER ? 'vertex' : 'fragment'
  const log = cleaned(gl.getShaderInfoLog(shader))
  const [, line = 0, message = log] = FIRST_ERROR.exec(log) ?? []
  const upToIt = gl.getShaderSource(shader)!.split('\n').slice(0, Number(line))
  const lines = upToIt.map((text) => text.trim()).filter(Boolean)
  return { stage, message, lines: lines.slice(-2) }
}

const cleaned = (log: string | null) => (log ?? '').replaceAll('\0', '').trim()

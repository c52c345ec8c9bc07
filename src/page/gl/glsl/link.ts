import type { Shader } from './compiler.ts'
import { precisionOf } from './precision.ts'
import type { Variable } from './variables.ts'

// The compiler sees one shader at a time. These are the rules that only a link can check.
// https://registry.khronos.org/OpenGL/specs/es/3.0/GLSL_ES_Specification_3.00.pdf, 4.3.4 to 4.3.6, and 4.5.3

export interface CompiledShader extends Shader {
  variables: Map<string, Variable>
}

export interface Mismatch {
  /** The fragment shader's variable. */
  name: string
  message: string
}

const typeOf = ({ type, length }: Variable) => (length === undefined ? type : `${type}[${length}]`)

const differs = (what: string, inVertex: string, inFragment: string) =>
  `${what} is ${inVertex} in the vertex shader and ${inFragment} in the fragment shader`

function uniformMismatch(mine: Variable, vertex: CompiledShader, fragment: CompiledShader): string | undefined {
  const other = vertex.variables.get(mine.name)
  if (other?.storage !== 'uniform' || !mine.isUsed || !other.isUsed) return
  const what = `the uniform '${mine.name}'`
  if (typeOf(other) !== typeOf(mine)) return differs(what, typeOf(other), typeOf(mine))
  const [inVertex, inFragment] = [precisionOf(other, vertex), precisionOf(mine, fragment)]
  if (inVertex && inFragment && inVertex !== inFragment) return differs(what, inVertex, inFragment)
}

function varyingMismatch(mine: Variable, vertex: CompiledShader): string | undefined {
  const other = vertex.variables.get(mine.name)
  if (!mine.isUsed) return
  const what = `the varying '${mine.name}'`
  if (other?.storage !== 'out' && other?.storage !== 'varying') return `${what} is not declared in the vertex shader`
  if (typeOf(other) !== typeOf(mine)) return differs(what, typeOf(other), typeOf(mine))
  if (other.isFlat !== mine.isFlat) return `${what} is flat in only one of the two shaders`
}

/** The first variable on which a program's two shaders disagree. */
export function mismatchOf(vertex: CompiledShader, fragment: CompiledShader): Mismatch | undefined {
  for (const [name, variable] of fragment.variables) {
    if (variable.storage === 'out') continue
    const check = variable.storage === 'uniform' ? uniformMismatch : varyingMismatch
    const message = check(variable, vertex, fragment)
    if (message) return { name, message }
  }
}

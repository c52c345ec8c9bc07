/** A uniform, or a value that passes into or out of a shader. */
export interface Variable {
  name: string
  storage: 'uniform' | 'in' | 'out' | 'varying' | 'attribute'
  type: string
  /** The length of an array. */
  length: number | undefined
  isFlat: boolean
  /** Whether `main` can reach a use of it. */
  isUsed: boolean
}

const DECLARATION = new RegExp(
  String.raw`(?<=^|[;}\n])(?:layout\([^)]*\) ?)?(?<qualifiers>(?:(?:invariant|flat|smooth|centroid) )*)` +
    String.raw`(?<storage>uniform|in|out|varying|attribute) (?:(?:lowp|mediump|highp) )?` +
    String.raw`(?<type>\w+) (?<names>[\w,[\]]+);`,
  'g',
)

/** The variables that the compiler's code declares, by name. */
export function variablesOf(code: string): Map<string, Variable> {
  const used = new Set(code.replace(DECLARATION, ';').match(/(?<![\w.])[a-zA-Z_]\w*/g))
  const variables = new Map<string, Variable>()
  for (const { groups } of code.matchAll(DECLARATION)) {
    const { qualifiers, storage, type, names } = groups!
    for (const [, name, length] of names.matchAll(/(\w+)(?:\[(\d+)\])?/g)) {
      variables.set(name, {
        name,
        storage: storage as Variable['storage'],
        type,
        length: length === undefined ? undefined : Number(length),
        isFlat: qualifiers.includes('flat'),
        isUsed: used.has(name),
      })
    }
  }
  return variables
}

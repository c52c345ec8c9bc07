// What the builds of three keep at their top level. tests/synthetic/gl/top-level.test.ts holds this to each version.
import { DEVTOOLS } from './private.ts'

const VARIABLES = /^(const|let|var) ((?:[\w$]+|\{[\w$, ]+\})(?: =|,|;).*)/gm
const DEFINITIONS = /^(?:class|(?:async )?function\*?) ([\w$]+)/gm
const STRINGS_AND_COMMENTS = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\/\*.*?\*\/|\/\/.*/g
const BRACKETS = /\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}/g

/** These keep their state where it cannot be read, so they are made anew. */
const REMADE = /^(?:const|var) ([\w$]+) = (?:\/\*@__PURE__\*\/ )?(new (?:LoadingManager|WeakMap|WeakSet)\(\));/gm
/** How three tells the window and the developer tools of itself. */
const ANNOUNCEMENTS = new RegExp(String.raw`^if \( typeof (?:window|${DEVTOOLS}) !== 'undefined' \) \{$.*?^\}$`, 'gms')
/** State in the closure of a function that is called at once, or in private fields, or in a declaration of several lines. */
const HIDDEN_STATE = /^\t?\} ?\)? ?\( ?\) ?\)?[,;]?$|this\.#|^[})\]]+,|^(?:const|let|var) [^{[(\n]*,$/m

/** What a build's top level holds, as the expression of `withTopLevel` gives it. */
export interface TopLevel {
  /** The value of each binding, by name. */
  read(): Record<string, unknown>
  /** Assigns to the variables what `read` gave, and makes anew what cannot be put back. */
  write(values: Record<string, unknown>): void
  /** The names that `write` makes anew. */
  remade: string[]
  announce(): void
}

function declaredBy(declarators: string): string[] {
  let text = declarators.replace(/^\{ ([\w$, ]+) \}/, '$1').replace(STRINGS_AND_COMMENTS, '')
  for (let shorter; (shorter = text.replace(BRACKETS, '')) !== text;) text = shorter
  return [...text.split(/[{[(`]/)[0].matchAll(/(?:^|, )([\w$]+)(?= =|,|;)/g)].map(([, name]) => name)
}

export function bindingsOf(code: string): { name: string; isVariable: boolean }[] {
  return [
    ...[...code.matchAll(VARIABLES)].flatMap(([, kind, declarators]) =>
      declaredBy(declarators).map((name) => ({ name, isVariable: kind !== 'const' })),
    ),
    ...[...code.matchAll(DEFINITIONS)].map(([, name]) => ({ name, isVariable: false })),
  ]
}

/**
 * The code of a build with each line in its place, and an expression for its `TopLevel` to go after it. Undefined if it keeps
 * state that this cannot reach, as builds from before about r110 do.
 */
export function withTopLevel(code: string): { code: string; topLevel: string } | undefined {
  if (HIDDEN_STATE.test(code)) return undefined
  const bindings = bindingsOf(code)
  const remade = new Map([...code.matchAll(REMADE)].map(([, name, making]) => [name, making]))
  const assignments = bindings
    .filter(({ name, isVariable }) => isVariable || remade.has(name))
    .map(({ name }) => `${name} = ${remade.get(name) ?? `__values.${name}`}`)
  return {
    code: code.replace(REMADE, (line) => line.replace(/^const/, 'let  ')),
    topLevel: `{
      read: () => ({ ${bindings.map(({ name }) => name).join()} }),
      write(__values) { ${assignments.join(';')} },
      remade: ${JSON.stringify([...remade.keys()])},
      announce() { ${code.match(ANNOUNCEMENTS)?.join('\n') ?? ''} },
    }`,
  }
}

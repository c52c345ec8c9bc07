export interface Declaration {
  name: string
  value: string
  important: boolean
}

/** A rule as written. A statement such as `@layer a, b;` has no body. */
export interface RawRule {
  prelude: string
  body?: string
}

const COMMENT_OR_LITERAL = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|url\([^"')]*\)|\\.)|\/\*[^]*?(?:\*\/|$)/g
const DECLARATION = /^(--[^\s:]+|-?[a-z][\w-]*)\s*:\s*([^]*?)\s*(!\s*important)?$/i

/** The index of the first of `stops` that is outside all strings and brackets, or the text's length. */
export function indexOutside(text: string, stops: string, from = 0): number {
  let depth = 0
  for (let at = from; at < text.length; at++) {
    const character = text[at]
    if (depth === 0 && stops.includes(character)) return at
    if (character === '\\') at++
    else if (character === '(' || character === '[' || character === '{') depth++
    else if (character === ')' || character === ']' || character === '}') depth = Math.max(0, depth - 1)
    else if (character === '"' || character === "'") {
      for (at++; at < text.length && text[at] !== character && text[at] !== '\n'; at++) if (text[at] === '\\') at++
    }
  }
  return text.length
}

/** The parts between separators that are outside all strings and brackets, trimmed, without the empty ones. */
export function split(text: string, separators = ' \t\n\r'): string[] {
  const parts: string[] = []
  for (let from = 0; from < text.length;) {
    const end = indexOutside(text, separators, from)
    const part = text.slice(from, end).trim()
    if (part) parts.push(part)
    from = end + 1
  }
  return parts
}

/** `repeat(2, 1fr)` as `['repeat', '2, 1fr']`. */
export function asCall(text: string): [name: string, inside: string] | undefined {
  const call = /^([\w-]*)\(([^]*)\)$/.exec(text)
  return call ? [call[1].toLowerCase(), call[2].trim()] : undefined
}

/** One level of a style sheet, a rule's body or a `style` attribute. What is malformed is dropped, as CSS asks. */
export function parseBlock(source: string): { declarations: Declaration[]; rules: RawRule[] } {
  const text = source.includes('/*') ? source.replace(COMMENT_OR_LITERAL, '$1') : source
  const declarations: Declaration[] = []
  const rules: RawRule[] = []
  for (let from = 0; from < text.length;) {
    let end = indexOutside(text, ';{', from)
    const head = text.slice(from, end).trim()
    if (text[end] === '{') {
      const open = end
      end = indexOutside(text, '}', open + 1)
      rules.push({ prelude: head, body: text.slice(open + 1, end) })
    } else if (head[0] === '@') rules.push({ prelude: head })
    else {
      const [, name, value, important] = DECLARATION.exec(head) ?? []
      if (name) declarations.push({ name: name[1] === '-' ? name : name.toLowerCase(), value, important: !!important })
    }
    from = end + 1
  }
  return { declarations, rules }
}

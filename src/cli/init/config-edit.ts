import type { Node, ObjectExpression } from '@babel/types'
import { IMPORT, readConfig } from './config-syntax.ts'

const CALL = 'playthroughs()'

type Insertion = [at: number, text: string]

function isPlugins(member: Node): boolean {
  if (!('key' in member)) return false
  const { key } = member
  return key.type === 'Identifier' ? key.name === 'plugins' : key.type === 'StringLiteral' && key.value === 'plugins'
}

/** What separates a list's items: a space, or the line break and the indent that stand before this one. */
const gapBefore = (text: string, item: Node) => /\r?\n[ \t]*$/.exec(text.slice(0, item.start!))?.[0] ?? ' '

function insertionsFor(text: string, { properties, start }: ObjectExpression): Insertion[] | undefined {
  const index = properties.findLastIndex(isPlugins)
  // What is spread in may have plugins, which would replace ours or be replaced by them.
  if (properties.slice(index + 1).some(({ type }) => type === 'SpreadElement')) return undefined
  const [first] = properties
  if (!first) return [[start! + 1, ` plugins: [${CALL}] `]]
  if (index < 0) return [[start! + 1, `${gapBefore(text, first)}plugins: [${CALL}],`]]

  const plugins = properties[index]
  if (plugins.type !== 'ObjectProperty') return undefined
  if (plugins.shorthand) return [[plugins.end!, `: [plugins, ${CALL}]`]]
  const { value } = plugins
  // Vite takes lists within the list.
  if (value.type !== 'ArrayExpression') {
    return [
      [value.start!, '['],
      [value.end!, `, ${CALL}]`],
    ]
  }
  const last = value.elements.at(-1)
  if (!last || last.extra?.parenthesized) return [[value.start! + 1, last ? `${CALL}, ` : CALL]]
  return [[last.end!, `,${gapBefore(text, last)}${CALL}`]]
}

/** The config with the plugin added, and not a character of it removed. Undefined if there is no safe place. */
export function withPlugin(text: string): string | undefined {
  const { program, objects } = readConfig(text)
  const insertions = objects.map((object) => insertionsFor(text, object))
  if (insertions.length === 0 || insertions.includes(undefined)) return undefined

  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n'
  const last = program.body.findLast(({ type }) => type === 'ImportDeclaration')
  const model = last ? text.slice(last.start!, last.end!) : ''
  const line = (model.includes('"') ? IMPORT.replaceAll("'", '"') : IMPORT) + (model.endsWith(';') ? ';' : '')
  const [first] = program.body
  const comment = first.leadingComments?.findLast(({ type }) => type === 'CommentBlock')
  const imported: Insertion = last
    ? [
        last.end! + /^[ \t]*(\/\/.*)?/.exec(text.slice(last.end!))![0].length,
        lineEnd + line + (/^[ \t]*[^\s/]/.test(text.slice(last.end!)) ? lineEnd : ''),
      ]
    : [(comment ?? first).start!, line + lineEnd + lineEnd]

  return [imported, ...(insertions as Insertion[][]).flat()]
    .sort(([a], [b]) => b - a)
    .reduce((edited, [at, added]) => edited.slice(0, at) + added + edited.slice(at), text)
}

import { parse } from '@babel/parser'
import type { Node, ObjectExpression, Program } from '@babel/types'

export const IMPORT = "import { playthroughs } from 'vitest-playthrough/plugin'"

/** A config file, and the object literals that its default export may be. */
export interface ConfigSyntax {
  program: Program
  /** Empty when any of them is made somewhere else. */
  objects: ObjectExpression[]
  /** The export is one object, and neither a function nor a promise. */
  isPlain: boolean
}

const isNode = (value: unknown): value is Node => typeof (value as Node | undefined)?.type === 'string'
const isFunction = ({ type }: Node) => /Function|Method/.test(type)

/** The nodes of one scope: those under `node`, but not inside a function. */
function* scopeOf(node: Node): Generator<Node> {
  for (const child of Object.values(node).flat().filter(isNode)) {
    yield child
    if (!isFunction(child)) yield* scopeOf(child)
  }
}

function valueOf(name: string, scopes: Node[]): Node | undefined {
  for (const node of scopes.flatMap((scope) => [...scopeOf(scope)])) {
    if (node.type === 'FunctionDeclaration' && node.id?.name === name) return node
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier' && node.id.name === name)
      return node.init ?? undefined
  }
  return undefined
}

export function readConfig(text: string): ConfigSyntax {
  const { program } = parse(text, { sourceType: 'module', plugins: ['typescript'] })
  let isPlain = true

  const all = (nodes: (Node | null | undefined)[], scopes: Node[]) => {
    const found = nodes.map((node) => objectsOf(node, scopes))
    return found.some((objects) => objects.length === 0) ? [] : [...new Set(found.flat())]
  }

  function objectsOf(node: Node | null | undefined, scopes: Node[]): ObjectExpression[] {
    switch (node?.type) {
      case 'ObjectExpression':
        return [node]
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
        return objectsOf(node.expression, scopes)
      case 'Identifier':
        return objectsOf(valueOf(node.name, scopes), scopes)
      case 'ConditionalExpression':
        return all([node.consequent, node.alternate], scopes)
      case 'CallExpression':
        if (node.callee.type !== 'Identifier' || !/^(define|merge)\w*Config$/.test(node.callee.name)) return []
        // Merging adds the lists of plugins together, so either side will do.
        return node.arguments.map((one) => objectsOf(one, scopes)).findLast((objects) => objects.length > 0) ?? []
      case 'ArrowFunctionExpression':
      case 'FunctionExpression':
      case 'FunctionDeclaration': {
        isPlain = false
        if (node.body.type !== 'BlockStatement') return objectsOf(node.body, scopes)
        const results = [...scopeOf(node.body)].flatMap((one) => (one.type === 'ReturnStatement' ? [one.argument] : []))
        return all(results, [node.body, ...scopes])
      }
      default:
        return []
    }
  }

  const exported = program.body.find((statement) => statement.type === 'ExportDefaultDeclaration')
  const objects = objectsOf(exported?.declaration, [program])
  return { program, objects, isPlain: isPlain && objects.length > 0 }
}

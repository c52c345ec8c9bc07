// Entries for a definition's `names` and `body`, as code to paste.

import { Vector3, type Mesh, type Object3D } from 'three'
import { worldPosition } from '../../world/bounds.ts'
import { gazeOf } from '../aim/view.ts'
import { idOf, matchesOf, outermost } from '../find.ts'
import type { Run } from '../run.ts'
import { colourOf, dataEntriesOf, isShaped, meshesIn } from './looks.ts'

/** A match in both of its forms. */
interface Written {
  picks: (object: Object3D) => boolean
  /** An expression about the object of this name. */
  source: (name: string) => string
  /** What to call what it picks. */
  word: string
}

const MOST_NAMES = 12
const quoted = (value: unknown) => JSON.stringify(value)

function byData(sample: Object3D): Written | undefined {
  const [entry] = dataEntriesOf(sample)
  if (!entry) return undefined
  const [key, value] = entry
  return {
    picks: (object) => object.userData?.[key] === value,
    source: (name) => `${name}.userData[${quoted(key)}] === ${quoted(value)}`,
    word: value === true ? key : value,
  }
}

function byShape(sample: Object3D): Written | undefined {
  if (!isShaped(sample) || Array.isArray(sample.material)) return undefined
  const { type } = sample.geometry
  const colour = colourOf(sample)
  const tint = (name: string) => (colour ? ` && ${name}.material.color?.getHexString() === ${quoted(colour)}` : '')
  return {
    picks: (object) => (object as Mesh).geometry?.type === type && (!colour || colourOf(object as Mesh) === colour),
    source: (name) => `${name}.geometry?.type === ${quoted(type)}${tint(name)}`,
    word: `${type.replace(/(Buffer)?Geometry$/, '').toLowerCase() || 'mesh'}${colour ? `_${colour}` : ''}`,
  }
}

/** Names that differ only in their numbers. */
function byStem(sample: Object3D): Written {
  const pieces = sample.name.split(/\d+/)
  const pattern = new RegExp(`^${pieces.map((piece) => piece.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('\\d+')}$`)
  return {
    picks: (object) => pattern.test(object.name),
    source: (name) => `${String(pattern)}.test(${name}.name)`,
    word:
      pieces
        .join(' ')
        .replaceAll(/[^\p{L}]+/gu, ' ')
        .trim()
        .replaceAll(' ', '_') || 'numbered',
  }
}

function byChild(child: Object3D, any: string): Written | undefined {
  const named: Written | undefined = child.name
    ? { picks: ({ name }) => name === child.name, source: (name) => `${name}.name === ${quoted(child.name)}`, word: '' }
    : undefined
  const inner = named ?? byShape(child)
  return (
    inner && {
      ...inner,
      picks: (object) => object.children.some(inner.picks),
      source: (name) => `${name}.children.some((child${any}) => ${inner.source('child')})`,
    }
  )
}

/** One entry for each kind of thing that has no name of its own, the rarest first. `families` has one of each numbered name. */
export function namesToPaste(run: Run, unnamed: Object3D[], families: Object3D[], isTyped: boolean): string[] {
  const isTaken = (object: Object3D) => Object.values(run.definition.names ?? {}).some((match) => match(object))
  const kinds = new Map<string, { match: Written; count: number }>()
  const note = (match: Written | undefined) => {
    if (!match) return
    const source = match.source('object')
    kinds.set(source, { match, count: (kinds.get(source)?.count ?? 0) + 1 })
  }
  for (const object of families) if (!isTaken(object)) note(byStem(object))
  for (const object of unnamed) if (!isTaken(object)) note(byData(object) ?? byShape(object))

  const words = new Set<string>()
  const entries = [...kinds]
    .toSorted(([, a], [, b]) => a.count - b.count)
    .slice(0, MOST_NAMES)
    .map(([source, { match }]) => {
      let { word } = match
      while (words.has(word)) word += '_'
      words.add(word)
      return `  ${/^[a-z]\w*$/i.test(word) ? word : quoted(word)}: (object${isTyped ? ': any' : ''}) => ${source},`
    })
  return entries.length > 0 ? ['names: {', ...entries, '},'] : []
}

/** Of the things that have moved, the player's is likeliest to be the one that the camera looks at. */
export function bodyToPaste(run: Run, moved: Object3D[], isTyped: boolean): string[] {
  if (run.definition.body !== undefined) return []
  const { origin, direction } = gazeOf(run)
  const { camera } = run.view
  const offCentre = (object: Object3D) => worldPosition(object).sub(origin).angleTo(direction)
  const isHeld = (object: Object3D) =>
    worldPosition(object)
      .sub(origin)
      .multiply(new Vector3(1, 0, 1))
      .length() < 1e-3 && direction.y > -0.999
  const things = outermost(moved).filter(
    (object) => object !== camera && meshesIn(object).length > 0 && !isHeld(object),
  )
  const [body] = things.toSorted((a, b) => offCentre(a) - offCentre(b))
  if (!body || offCentre(body) > Math.PI / 4) return []

  const isAlone = (query: Parameters<typeof matchesOf>[1]) => {
    const found = outermost(matchesOf(run, query))
    return found.length === 1 && found[0] === body
  }
  const id = idOf(body)
  if (id !== undefined && isAlone(id)) return [`body: ${quoted(id)},`]
  const any = isTyped ? ': any' : ''
  const matches = [byData(body), byShape(body), ...body.children.map((child) => byChild(child, any))]
  const match = matches.find((one) => one && isAlone(one.picks))
  return match ? [`body: (object${any}) => ${match.source('object')},`] : []
}

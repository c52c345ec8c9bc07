import { Vector3, type Material, type Mesh, type Object3D } from 'three'
import { boundsOf, worldPosition } from '../world/bounds.ts'
import { forEachVisible } from '../world/drawn.ts'
import { idOf, matchesOf, nameOf } from './find.ts'
import type { Run } from './run.ts'
import { figure, oneLine, place, show } from './wording.ts'

const MOST_LINES = 60

/** Where each object was when boot ended, to tell what has moved since. */
export function notePlaces(run: Run): WeakMap<Object3D, Vector3> {
  const places = new WeakMap<Object3D, Vector3>()
  run.page.renders.view?.scene.traverse((object) => places.set(object, new Vector3().copy(object.position)))
  return places
}

/** What can be targeted, as text for a person. */
export function describeGame(run: Run, places: WeakMap<Object3D, Vector3>): string {
  const { view } = run.page.renders
  const world = view ? describeScene(run, places) : ['No scene has been rendered.']
  return [...world, ...describePage(run)].map(oneLine).join('\n')
}

function describeScene(run: Run, places: WeakMap<Object3D, Vector3>): string[] {
  const { scene, camera } = run.view
  const objects: Object3D[] = []
  forEachVisible(scene, (object) => {
    if (object !== scene) objects.push(object)
  })
  const named = objects.filter((object) => idOf(object) !== undefined)
  const unnamed = objects.filter((object) => idOf(object) === undefined && 'geometry' in object)
  const moved = objects.filter((object) => places.get(object)?.equals(object.position) === false)
  const names = Object.keys(run.definition.names ?? {}).map((name) => lineFor(show(name), matchesOf(run, name)))
  return [
    `Camera: ${camera.type} at ${place(worldPosition(camera))}`,
    ...section('Names from the definition', names),
    ...section(
      'Objects with a name or id',
      grouped(named, (object) => `${show(idOf(object))}  ${looksOf(object)}`),
    ),
    ...section(
      'Objects without, by shape, colour and file',
      grouped(unnamed, (object) => looksOf(object) + within(run, object)),
    ),
    ...section(
      'Moved since boot',
      grouped(moved, (object) => (object === camera ? 'the camera' : nameOf(run, object))),
    ),
  ]
}

function within(run: Run, { parent }: Object3D): string {
  const name = parent?.parent ? nameOf(run, parent) : ''
  return name === '' || name.startsWith('an unnamed') ? '' : ` in ${name}`
}

function grouped(objects: Object3D[], keyOf: (object: Object3D) => string): string[] {
  const groups = new Map<string, Object3D[]>()
  for (const object of objects) {
    const key = keyOf(object)
    if (!groups.get(key)?.push(object)) groups.set(key, [object])
  }
  // What is rare is likelier to be a target than what is everywhere.
  return [...groups].sort(([, a], [, b]) => a.length - b.length).map(([key, group]) => lineFor(key, group))
}

function lineFor(label: string, group: Object3D[]): string {
  const [first] = group
  if (!first) return `${label}  matches nothing`
  const size = boundsOf(first).getSize(new Vector3())
  const instances = group.reduce(
    (sum, one) => sum + ('isInstancedMesh' in one && 'count' in one ? Number(one.count) : 0),
    0,
  )
  return [
    label,
    group.length > 1 && `×${group.length}, the first`,
    `at ${place(worldPosition(first))}`,
    size.lengthSq() > 0 && `size ${size.toArray().map(figure).join('×')}`,
    instances > 0 && `${instances} instances`,
  ]
    .filter(Boolean)
    .join('  ')
}

function looksOf(object: Object3D): string {
  const { geometry, material } = object as Mesh
  if (!geometry) return object.type
  const first: (Material & { color?: any; map?: any }) | undefined = [material].flat()[0]
  const source: unknown = first?.map?.image?.src
  const file = typeof source === 'string' && !/^(data|blob):/.test(source) ? source.split('/').pop() : first?.map?.name
  return [
    geometry.name || geometry.type,
    first?.color?.getHexString && `#${first.color.getHexString()}`,
    first?.name && `material ${show(first.name)}`,
    file,
  ]
    .filter(Boolean)
    .join(' ')
}

const CLICKABLE = 'button, a[href], input, select, textarea, summary, [role="button"], [onclick]'

function describePage({ page: { document, layout } }: Run): string[] {
  const words = (text: string | null) => (text ?? '').replaceAll(/\s+/g, ' ').trim().slice(0, 80)
  const buttons = [...document.querySelectorAll(CLICKABLE)].map((element) => {
    const state = layout.isShown(element) ? '' : '  (hidden)'
    return `${selectorOf(element)}  ${show(words(element.textContent))}${state}`
  })
  const texts = [...document.querySelectorAll('body *:not(script, style, noscript)')].flatMap((element) => {
    const own = words([...element.childNodes].map((node) => (node.nodeType === 3 ? node.textContent : '')).join(' '))
    return own && !element.closest(CLICKABLE) && layout.isShown(element) ? [`${selectorOf(element)}  ${show(own)}`] : []
  })
  return [...section('Buttons', buttons), ...section('Text', texts)]
}

export function selectorOf(element: Element): string {
  if (element.id) return `#${element.id}`
  const data = [...element.attributes].find(({ name }) => name.startsWith('data-'))
  const own =
    element.localName +
    (data ? `[${data.name}=${show(data.value)}]` : element.classList[0] ? `.${element.classList[0]}` : '')
  const anchor = element.parentElement?.closest('[id]')
  return anchor ? `#${anchor.id} ${own}` : own
}

function section(title: string, lines: string[]): string[] {
  if (lines.length === 0) return []
  const rest = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more`] : []
  return ['', `${title}:`, ...[...lines.slice(0, MOST_LINES), ...rest].map((line) => `  ${line}`)]
}

// Each check returns its findings as lines that name the thing and its place.
import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { Matrix4, Raycaster, Vector3 } from 'three'
import { auditMatrix, findFloating, findGaps, sceneHash } from 'vitest-playthrough/audits'
import { buildDungeon } from '../../../examples/dungeon/src/dungeon.js'
import { KINDS, loadKit } from '../../../examples/dungeon/src/kit.js'
import { createRandom } from '../../../examples/dungeon/src/random.js'
import { SHEETS } from '../../../examples/dungeon/src/sheets.js'
import { STATES, THEMES } from '../../../examples/dungeon/src/themes.js'

// Written out, not imported, so that whatever the game gains must be added here before it passes.
export const axes = {
  sheet: ['heights', 'curves'],
  theme: ['keep', 'crypt', 'temple', 'mine', 'sewer'],
  state: ['new', 'worn'],
  // prettier-ignore
  kind: [
    'plain', 'pillar', 'arch', 'door', 'gate', 'window', 'arrow-slit', 'niche',
    'shelf', 'bookcase', 'banner', 'shield', 'chains', 'grate', 'fountain', 'fireplace',
    'torch', 'lantern', 'candles', 'statue', 'plaque', 'buttress', 'beams', 'pipe',
  ],
}

const workList = [
  { where: { theme: 'crypt', kind: 'window' }, is: 'painted', reason: 'model a blind window for the crypt' },
  { where: { theme: 'mine', kind: 'bookcase' }, is: 'painted', reason: "model the mine's furniture" },
  { where: { theme: 'mine', kind: 'fountain' }, is: 'painted', reason: "model the mine's furniture" },
  { where: { theme: 'mine', kind: 'statue' }, is: 'painted', reason: "model the mine's furniture" },
  { where: { theme: 'sewer', kind: 'banner' }, is: 'painted', reason: "model the sewer's hangings" },
  { where: { theme: 'sewer', kind: 'shield' }, is: 'painted', reason: "model the sewer's hangings" },
  { where: { theme: 'sewer', kind: 'fireplace' }, is: 'missing', reason: 'design a furnace for the sewer' },
]

const fileAt = (file) => new URL(`../../../examples/dungeon/${file}`, import.meta.url)
export const readKitFile = async (file) =>
  existsSync(fileAt(file)) ? JSON.parse(await readFile(fileAt(file), 'utf8')) : undefined

export async function build({ sheet, theme, state }, { read = readKitFile, random = createRandom(1) } = {}) {
  const kit = await loadKit(state, read)
  return { ...buildDungeon({ sheet, theme, state, kit, random }), state, random }
}

export const place = ({ x, y, z }) => `(${[x, y, z].map((value) => Math.round(value * 10) / 10).join(', ')})`

export function positionOf(object, instance) {
  if (instance === undefined) return object.position
  const matrix = new Matrix4()
  object.getMatrixAt(instance, matrix)
  return new Vector3().setFromMatrixPosition(matrix)
}

export function gaps({ scene, squares }) {
  // One metre up is inside even the crawl, and above a crate.
  const from = squares.map(({ x, y, z }) => ({ x, y: y + 1, z }))
  return findGaps(scene, { from }).map((gap) => `gap from ${place(gap.from)} towards ${place(gap.direction)}`)
}

export function floating({ scene }) {
  const pieces = (object) => object.userData.file ?? ['crate', 'chalice', 'crown'].includes(object.name)
  return findFloating(scene, { pieces }).map(
    ({ object, instance, height }) =>
      `${object.name} at ${place(positionOf(object, instance))} is ${height === null ? 'over a void' : `${height.toFixed(2)} off its floor`}`,
  )
}

export function wrongFiles({ scene, state }) {
  return scene.children
    .filter(({ userData }) => userData.file)
    .flatMap((piece) => {
      const { file, state: actual } = piece.userData
      const name = `${piece.name} at ${place(positionOf(piece, 0))}`
      if (actual !== state) return `${name} fell back from ${state} to ${file}`
      return existsSync(fileAt(file)) ? [] : `${name} has no file at ${file}`
    })
}

/** What a ray at the middle of the wall meets: a model that stands out from it, a flat face, or not that kind at all. */
export function probe({ scene, walls }, kind) {
  const wall = walls.find((each) => each.kind === kind)
  if (!wall) return 'missing'
  const out = new Vector3(Math.sin(wall.turn), 0, Math.cos(wall.turn))
  const from = new Vector3(wall.x, wall.y + 1.2, wall.z).add(out)
  scene.updateMatrixWorld()
  const [hit] = new Raycaster(from, out.negate(), 0, 1.01).intersectObject(scene)
  if (hit?.object.name !== kind) return 'missing'
  return hit.distance < 0.95 ? 'piece' : 'painted'
}

/** `buildOf` gives the dungeon for a sheet, theme and state. */
export function auditKinds(buildOf) {
  return auditMatrix({
    axes,
    found: { sheet: Object.keys(SHEETS), theme: Object.keys(THEMES), state: STATES, kind: KINDS },
    classify: (cell) => probe(buildOf(cell), cell.kind),
    expected: 'piece',
    known: workList,
  })
}

/** Lamps get real lights while the budget lasts, and no light is without its lamp. */
export function lightFaults({ scene, lamps }) {
  const lights = scene.children.filter((object) => object.isPointLight)
  const due = Math.min(lamps.length, 16)
  const stray = lights.filter((light) => !lamps.some((lamp) => lamp.equals(light.position)))
  return [
    ...(lights.length === due ? [] : [`${lights.length} lights for ${lamps.length} lamps, not ${due}`]),
    ...stray.map((light) => `light at ${place(light.position)} has no lamp`),
  ]
}

/** The next number shows a draw that changed nothing yet, but would shift all that is generated later. */
export function fingerprint({ scene, random }) {
  return { hash: sceneHash(scene), next: random() }
}

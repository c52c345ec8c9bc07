import { BoxGeometry, Color, CylinderGeometry, HemisphereLight, Mesh, MeshLambertMaterial, Scene } from 'three'
import { readPlan } from './plan.js'
import { shuffled } from './random.js'
import { SHEETS } from './sheets.js'
import { buildShell } from './shell.js'
import { THEMES } from './themes.js'
import { buildWalls, chooseKinds, lightLamps } from './walls.js'

export const CRATE_SIZE = 0.7
const CRATES = 4

/** The layout follows from the sheet and the random stream alone, so one spot can be compared across themes. */
export function buildDungeon({ sheet: sheetName, theme: themeName, state, kit, random }) {
  const sheet = SHEETS[sheetName]
  const theme = THEMES[themeName]
  const { sectors, squares, sectorAt } = readPlan(sheet.plan)
  const squareAt = ([column, row]) => squares.find((square) => square.column === column && square.row === row)
  const material = new MeshLambertMaterial({ vertexColors: true })
  const wear = state === 'worn' ? { dim: 0.6, patchy: 0.5 } : { dim: 1, patchy: 0.15 }
  const shade = (name) =>
    new Color(theme.colours[name]).multiplyScalar(name === 'flame' ? 4 : wear.dim * (1 - wear.patchy * random()))

  const shell = buildShell(sectors, shade)
  const walls = chooseKinds(shell.slots, random)
  const taken = [sheet.start, ...Object.values(sheet.relics)].map(squareAt)
  const open = squares.filter((square) => !taken.includes(square) && isInTheOpen(square, squareAt))
  const crates = shuffled(open, random)
    .slice(0, CRATES)
    .map((square) => crateOn(square, theme))
  const relics = Object.entries(sheet.relics).map(([name, place]) => relicOn(squareAt(place), name))
  const { meshes, lamps } = buildWalls(walls, { kit, theme, material, shade })

  const scene = new Scene()
  scene.add(...shell.geometries.map(([name, geometry]) => Object.assign(new Mesh(geometry, material), { name })))
  scene.add(
    ...meshes,
    ...crates,
    ...relics,
    ...lightLamps(lamps, random),
    new HemisphereLight('#c8d0e0', '#8a7c70', 2.2),
  )
  return { scene, squares, walls, lamps, crates, relics, sectorAt, start: squareAt(sheet.start) }
}

/** A crate there can be walked round on every side. */
function isInTheOpen({ column, row, sector }, squareAt) {
  return [-1, 0, 1].every((across) =>
    [-1, 0, 1].every((down) => squareAt([column + across, row + down])?.sector.name === sector.name),
  )
}

function crateOn({ x, y, z }, theme) {
  const crate = new Mesh(
    new BoxGeometry(CRATE_SIZE, CRATE_SIZE, CRATE_SIZE),
    new MeshLambertMaterial({ color: theme.colours.wood }),
  )
  crate.name = 'crate'
  crate.position.set(x, y + CRATE_SIZE / 2, z)
  return crate
}

function relicOn({ x, y, z }, name) {
  const shape = name === 'crown' ? new CylinderGeometry(0.25, 0.2, 0.3, 7) : new CylinderGeometry(0.16, 0.06, 0.3, 12)
  const relic = new Mesh(shape, new MeshLambertMaterial({ color: '#ffd24a', emissive: '#6b4a00' }))
  relic.name = name
  relic.position.set(x, y + 0.15, z)
  return relic
}

import { BoxGeometry, Color, DirectionalLight, Group, HemisphereLight, Mesh, MeshLambertMaterial } from 'three'
import type { Stage } from './engine.ts'
import { BAY_WIDTH, CRATE_HEIGHT, CRATES, placeOf, trolleyOver, type State } from './rules.ts'

type Triple = [number, number, number]

const GANTRY_HEIGHT = 58
const YELLOW = 0xf4b942
const DARK = 0x33444d
const LOOKS = {
  large: { width: 32, color: 0xd9534f },
  medium: { width: 24, color: 0x5da653 },
  small: { width: 16, color: 0x9b6bc4 },
}

function box(size: Triple, color: number, at: Triple = [0, 0, 0]) {
  const mesh = new Mesh(new BoxGeometry(...size), new MeshLambertMaterial({ color }))
  mesh.position.set(...at)
  return mesh
}

function piece(name: string, x: number, parts: Mesh[]) {
  const group = new Group().add(...parts)
  group.name = name
  group.position.x = x
  return group
}

export function build({ scene, camera }: Stage) {
  const wheels = [-14, 4, 16].map((x) => box([6, 6, 24], DARK, [x, -7, 0]))
  const legs = [-30, 2 * BAY_WIDTH + 38].map((x) => box([4, 76, 4], YELLOW, [x, GANTRY_HEIGHT - 36, 0]))
  const sun = new DirectionalLight(0xffffff, 1.6)
  sun.position.set(-1, 3, 2)

  scene.background = new Color(0xcfe9f7)
  scene.add(
    sun,
    new HemisphereLight(0xffffff, 0x8899aa, 1.8),
    piece('harbour', 0, [box([900, 2, 500], 0x4f9fcf, [60, -17, 0]), box([300, 8, 90], 0xb9b2a4, [-62, -14, 0])]),
    piece('gantry', 0, [...legs, box([192, 4, 6], YELLOW, [64, GANTRY_HEIGHT + 4, 0])]),
    piece('quay', trolleyOver('quay'), [box([42, 10, 30], 0xb9834f, [0, -5, 0])]),
    piece('truck', trolleyOver('truck'), [
      box([42, 4, 26], 0x8fa3ad, [0, -2, 0]),
      box([11, 17, 24], 0xe8743f, [-25, 3, 0]),
      ...wheels,
    ]),
    piece('ship', trolleyOver('ship'), [
      box([56, 16, 32], 0x2f4a63, [2, -8, 0]),
      box([9, 16, 22], 0xfdf6e8, [24, 8, 0]),
    ]),
    piece('trolley', 0, [box([12, 4, 10], DARK, [0, GANTRY_HEIGHT, 0])]),
    piece('cable', 0, [box([0.6, 1, 0.6], DARK, [0, 0.5, 0])]),
    piece('hook', 0, [box([8, 2, 8], DARK, [0, 1, 0])]),
    ...CRATES.map((crate) =>
      piece(crate, 0, [box([LOOKS[crate].width, CRATE_HEIGHT, 16], LOOKS[crate].color, [0, CRATE_HEIGHT / 2, 0])]),
    ),
  )
  camera.position.set(64, 62, 170)
  camera.lookAt(64, 24, 0)
}

export function draw(state: State, { scene }: Stage) {
  const find = (name: string) => scene.getObjectByName(name)!
  find('trolley').position.x = state.trolley
  find('hook').position.set(state.trolley, state.hook, 0)
  find('cable').position.set(state.trolley, state.hook, 0)
  find('cable').scale.y = GANTRY_HEIGHT - state.hook

  for (const crate of CRATES) {
    const place = placeOf(state, crate)
    if (place) find(crate).position.set(trolleyOver(place), state.stacks[place].indexOf(crate) * CRATE_HEIGHT, 0)
    else find(crate).position.set(state.trolley, state.hook - CRATE_HEIGHT, 0)
  }
}

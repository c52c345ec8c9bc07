import type { Vector3 } from 'three'
import { defineGame, type Game, type LogEvent } from 'vitest-playthrough'

/** The ids that the playthrough uses. `crate` and `litPanel` are defined under `names`; the rest are the game's own. */
export const ID = {
  ball: 'ball',
  bell: 'bell',
  bucket: 'bucket',
  cabinet: 'cabinet',
  crate: 'any_crate',
  door: 'door',
  fire: 'fire',
  firingMark: 'firing_mark',
  garden: 'garden_mark',
  key: 'key',
  litPanel: 'lit_panel',
  mug: 'mug',
  pistol: 'pistol',
  pushMark: 'push_mark',
  tap: 'tap',
} as const

/** What the definition reads from the game's own modules. */
export interface Room {
  onEvery(listener: (event: LogEvent) => void): void
  isLoading(): boolean
  isBusy(): boolean
  isDoorSwinging(): boolean
  standAt(feet: Vector3): void
  hands: { item?: { kind: string } }
}

async function findRoom(game: Game): Promise<Room> {
  const room = {}
  for (const name of ['events', 'loading', 'player/activity', 'player/body', 'player/hands', 'fixtures/door']) {
    Object.assign(room, await game.import(`examples/room/src/${name}.js`))
  }
  return room as Room
}

const TOOLS = ['hand', 'fists', 'knife', 'hammer', 'pistol', 'rifle', 'shotgun', 'blowtorch', 'grenade', 'key']

export const room = defineGame({
  page: 'examples/room/index.html',
  handle: findRoom,
  events: (game, emit) => game.handle.onEvery(emit),
  ready: (game) => !game.handle.isLoading(),
  settled: ({ handle }) => !handle.isLoading() && !handle.isBusy() && !handle.isDoorSwinging(),
  goTo: (game, place) => game.handle.standAt(game.positionOf(place)),
  names: {
    [ID.litPanel]: (object) => object.userData.lit,
    [ID.crate]: (object) => object.name.startsWith('crate_'),
  },
  controls: {
    inventory: { keys: Object.fromEntries(TOOLS.map((tool, slot) => [tool, `Digit${(slot + 1) % 10}`])) },
    verbs: {
      use: { input: 'MouseLeft', reach: 1.2 },
      grab: { input: 'KeyE', reach: 1.5 },
      throw: { input: 'KeyG', reach: 3 },
      pour: { input: 'KeyV', reach: 1.2, hold: '2s' },
      kick: { input: 'KeyK', reach: 0.9 },
      shoot: { input: 'MouseLeft', reach: 6 },
      push: { input: 'KeyE', reach: 1, hold: '3s' },
      fill: { input: 'KeyC', reach: 1.4 },
      drink: 'KeyF',
      lob: { input: 'MouseLeft', reach: Infinity },
    },
  },
})

/** The same game, seen over the shoulder. */
export const thirdPersonRoom = defineGame({ ...room, page: `${room.page}?view=third`, body: 'avatar' })

/** The id of the item that the player carries. */
export const heldIn = (game: Game<Room>) => game.handle.hands.item?.kind

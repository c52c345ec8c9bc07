import { emit } from './events.js'
import { HERO, ROOM } from './ids.js'
import { person } from './people.js'
import { dome } from './rooms/dome.js'
import { garden } from './rooms/garden.js'
import { workshop } from './rooms/workshop.js'
import { groundOf, routeTo } from './routes.js'
import { scene } from './stage.js'
import { state } from './state.js'

const ROOMS = { [ROOM.garden]: garden, [ROOM.workshop]: workshop, [ROOM.dome]: dome }
for (const room of Object.values(ROOMS)) room.canStand = groundOf(room)

export const hero = person({ coat: 0xd9534f, hat: 0x2f3d73, scarf: 0xf2c14e, speed: 3.2 })
hero.figure.userData.id = HERO
scene.add(hero.figure)

export const currentRoom = () => ROOMS[state.room]

/** Puts the room and the hero where the state says that they are. */
export function showRoom() {
  for (const { scenery } of Object.values(ROOMS)) scenery.removeFromParent()
  scene.add(currentRoom().scenery)
  hero.figure.position.set(state.at[0], 0, state.at[1])
  hero.route = []
}

export function enter(room, at) {
  Object.assign(state, { room, at })
  showRoom()
  emit('enter', { objectId: room })
}

export function sendHeroTo(goal) {
  hero.route = routeTo(currentRoom().canStand, hero.figure.position, goal.clone().setY(0))
}

export function updateWorld(dt) {
  hero.update(dt)
  state.at = [hero.figure.position.x, hero.figure.position.z]
  currentRoom().update(dt)
}

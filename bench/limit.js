// The limit: the game's update and `updateMatrixWorld`, in plain Node.
import { FRAMES_A_MOVE, movesFor, report } from './game/moves.js'
import { createWorld } from './game/world.js'

const query = new URLSearchParams(process.env.BENCH_GAME)
const world = createWorld({ birds: Number(query.get('birds')), flocks: query.has('flocks') })

const began = performance.now()
for (const { key, dx } of movesFor(Number(process.env.BENCH_SECONDS))) {
  world.look(dx, 0)
  world.keys.add(key)
  for (let frame = 0; frame < FRAMES_A_MOVE; frame++) {
    world.update(1 / 60)
    world.scene.updateMatrixWorld()
    world.camera.updateMatrixWorld()
  }
  world.keys.delete(key)
}
report({ loop: performance.now() - began, frames: world.frames, end: world.camera.position })

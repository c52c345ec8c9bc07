import { debug } from './debug.ts'
import { createEngine } from './engine.ts'
import { START, update } from './rules.ts'
import { build, draw } from './view.ts'

export function createCrane() {
  return createEngine({
    initialize(stage) {
      build(stage)
      return [START, debug]
    },
    update,
    draw,
  })
}

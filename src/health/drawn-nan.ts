import type { Object3D } from 'three'
import { clamp } from '../drivers/aim/angles.ts'
import { isUnder } from '../drivers/aim/body.ts'
import { finalFailure } from '../drivers/failure.ts'
import { nameOf } from '../drivers/find.ts'
import type { Run } from '../drivers/run.ts'
import { place, show } from '../text/wording.ts'
import { materialsOf } from '../world/materials.ts'
import { NaNFinder, type FoundNaN } from '../world/nan.ts'
import type { HealthCheck } from './check.ts'

/** In seconds. To walk the whole scene on every tick would slow the game's loop, and the more so the larger it is. */
const LOOK_EVERY = { least: 1 / 6, perObject: 1 / 600, most: 1 / 2 }

/** Nothing that is drawn holds NaN. What does so for one frame only, as an object just out of its pool may, is let off. */
export const drawnNaN: HealthCheck = (run) => {
  const finder = new NaNFinder((object) => isIgnored(run, object))
  let nextLook = 0
  let suspect: FoundNaN | undefined

  function find() {
    for (const { scene, mask, isQuad } of run.page.renders.passes) {
      const found = !isQuad && finder.find(scene, mask)
      if (found) return found
    }
    return undefined
  }

  run.events.on('tick', () => {
    if (!suspect && run.time < nextLook) return
    const visitedBefore = finder.visited
    const found = find()
    const { least, perObject, most } = LOOK_EVERY
    nextLook = run.time + clamp((finder.visited - visitedBefore) * perObject, least, most)
    if (found && found.object === suspect?.object) {
      const name = nameOf(run, found.object)
      throw finalFailure('drawn-nan', `${name} is drawn, and has NaN in ${found.where}`, {
        subject: name,
        details: [
          stateOf(found.object),
          'If it is parked until it is needed, set its `visible` to false or its scale to 0. If no player would miss it, pick it in `ignore`.',
        ],
      })
    }
    suspect = found
  })

  return {
    async afterBeat() {
      suspect = find()
      if (suspect) await run.step()
    },
  }
}

function isIgnored(run: Run, object: Object3D): boolean {
  const { ignore } = run.definition
  return (
    ignore !== undefined &&
    isUnder(object, (each) => each.parent !== null && Boolean(run.ask('`ignore`', () => ignore(each))))
  )
}

/** Enough to find an object that has no name in the game's source. */
function stateOf(object: Object3D): string {
  const { position, rotation, scale } = object
  const material = materialsOf(object)[0]?.name
  const made = material ? `, and its material is ${show(material)}` : ''
  return `Its position is ${place(position)}, its rotation ${place(rotation)} and its scale ${place(scale)}${made}.`
}

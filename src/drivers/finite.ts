import type { Object3D } from 'three'
import { fatal } from './failure.ts'
import { bodyOf } from './locate.ts'
import type { Run } from './run.ts'
import { place } from '../text/wording.ts'

/** A body that is not in the scene is looked for again only this often. */
const RETRY_TICKS = 30

/** Makes the check that the camera and the body are finite. With NaN, every "still too far" would be false. */
export function watchFinite(run: Run): () => void {
  let nextTry = 0
  return () => {
    const { view } = run.page.renders
    if (!view) return
    check('the camera', view.camera)
    if (run.definition.body === undefined || run.frame < nextTry) return
    let body
    try {
      body = bodyOf(run)
    } catch {
      // A menu or a respawn has no body. Whatever needs one says so itself.
      nextTry = run.frame + RETRY_TICKS
    }
    if (body?.object) check(`the body, ${body.label},`, body.object)
  }
}

function check(name: string, { position, matrixWorld: { elements } }: Object3D) {
  let sum = position.x + position.y + position.z
  for (let i = 0; i < 16; i++) sum += elements[i]
  if (Number.isFinite(sum)) return
  const at = Number.isFinite(position.x + position.y + position.z)
    ? `its world matrix has ${sum}`
    : `it is at ${place(position)}`
  throw fatal(new Error(`${name} is not finite: ${at}`))
}

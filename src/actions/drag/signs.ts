import type { Mesh, MeshBasicMaterial, Object3D } from 'three'
import { elementsOf, sceneOf } from '../../drivers/elements.ts'
import type { Run } from '../../drivers/run.ts'
import { forEachVisible } from '../../world/drawn.ts'
import { materialsOf } from '../../world/materials.ts'
import { ObjectEnd, type End } from './ends.ts'

/** What may show that a game has answered a drag whose source stayed where it was, as one from a palette does. */
export interface Signs {
  /** Something has been added to the scene or the page, or taken out. */
  hasMadeSomething(): boolean
  /** That, or the HUD, the log or the looks of the target have changed. */
  hasChanged(): boolean
}

function looksOf(object: Object3D): unknown[] {
  const looks: unknown[] = []
  forEachVisible(object, (part) => {
    if (!(part as Mesh).material) return
    for (const material of materialsOf(part) as (Partial<MeshBasicMaterial> | undefined)[])
      looks.push(material?.color?.getHex(), material?.map)
  })
  return looks
}

const differ = (a: unknown[], b: unknown[]) => a.length !== b.length || a.some((each, index) => each !== b[index])

export function watchSigns(run: Run, target: End): Signs {
  function things() {
    const all: unknown[] = [elementsOf(run, 'body *').length]
    const scene = sceneOf(run)
    if (scene) forEachVisible(scene, (object) => all.push(object, (object as { count?: number }).count))
    return all
  }
  function rest() {
    const object = target instanceof ObjectEnd ? target.located.object : undefined
    const own = target instanceof ObjectEnd ? (object ? looksOf(object) : []) : [target.element?.outerHTML]
    return [elementsOf(run, 'body')[0]?.textContent, run.log.seq, ...own]
  }
  const before = { things: things(), rest: rest() }
  const hasMadeSomething = () => differ(things(), before.things)
  return { hasMadeSomething, hasChanged: () => hasMadeSomething() || differ(rest(), before.rest) }
}

import type { Mesh, MeshBasicMaterial, Object3D } from 'three'
import { elementsOf, hudLinesOf, sceneOf } from '../../drivers/elements.ts'
import type { HudLine } from '../../drivers/hud.ts'
import type { Run } from '../../drivers/run.ts'
import { forEachVisible } from '../../world/drawn.ts'
import { materialsOf } from '../../world/materials.ts'
import { ElementEnd, type End } from './ends.ts'

const differ = (a: unknown[], b: unknown[]) => a.length !== b.length || a.some((each, index) => each !== b[index])

const newIn = (lines: HudLine[], before: HudLine[]) =>
  lines.filter(({ text }) => !before.some((line) => line.text === text))

function visibleIn(root: Object3D | undefined): Object3D[] {
  const all: Object3D[] = []
  if (root) forEachVisible(root, (object) => all.push(object))
  return all
}

function looksOf(target: End): unknown[] {
  if (target instanceof ElementEnd) return [target.element?.outerHTML]
  return visibleIn(target.located.object)
    .filter((part) => (part as Mesh).material)
    .flatMap((part) => materialsOf(part) as (Partial<MeshBasicMaterial> | undefined)[])
    .flatMap((material) => [material?.color?.getHex(), material?.map])
}

/** What may show that a game has answered a drag whose source stayed where it was, as one from a palette does. */
export class Signs {
  readonly #run: Run
  readonly #target: End
  readonly #objects: Set<Object3D>
  readonly #before: { things: unknown[]; looks: unknown[]; events: number; hud: HudLine[] }
  #hasNews = false

  /** Make it before the press. */
  constructor(run: Run, target: End) {
    this.#run = run
    this.#target = target
    this.#objects = new Set(visibleIn(sceneOf(run)))
    this.#before = { things: this.#things(), looks: looksOf(target), events: run.log.seq, hud: hudLinesOf(run) }
  }

  /** The top of each thing that has come into the scene. */
  get newObjects(): Object3D[] {
    const known = this.#objects
    return visibleIn(sceneOf(this.#run)).filter((object) => !known.has(object) && known.has(object.parent!))
  }

  /** Something has been added to the scene or the page, or taken out. */
  get hasMadeSomething(): boolean {
    return differ(this.#things(), this.#before.things)
  }

  /** That, or the log, the HUD or the looks of the target have changed. */
  get hasChanged(): boolean {
    const { looks, events } = this.#before
    return this.#hasNews || this.hasMadeSomething || this.#run.log.seq > events || differ(looksOf(this.#target), looks)
  }

  /** A HUD may have a clock on it, so only a line that changes with the release itself counts. */
  async watch(release: () => Promise<void>): Promise<void> {
    const held = hudLinesOf(this.#run)
    const running = newIn(held, this.#before.hud).map(({ element }) => element)
    await release()
    const isRunning = ({ element, text }: HudLine) => running.includes(element) && /\d/.test(text)
    this.#hasNews = newIn(hudLinesOf(this.#run), held).some((line) => !isRunning(line))
  }

  #things(): unknown[] {
    const objects = visibleIn(sceneOf(this.#run)).flatMap((object) => [object, (object as { count?: number }).count])
    return [elementsOf(this.#run, 'body *').length, ...objects]
  }
}

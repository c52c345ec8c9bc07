// The two ends of a drag, each an object of the scene or an element of the page.

import { Vector2, Vector3, type Box3 } from 'three'
import { boxOf, isGone } from '../../drivers/aim/marks.ts'
import { lensOf, nameOfElement } from '../../drivers/aim/view.ts'
import { boxOfElement, elementsOf, isShown } from '../../drivers/elements.ts'
import { locate, type Located } from '../../drivers/locate.ts'
import type { Run } from '../../drivers/run.ts'
import { show, some } from '../../text/wording.ts'
import { boundsOf } from '../../world/bounds.ts'
import type { DragEnd } from '../vocabulary.ts'

/** Where something shows on the screen. */
export interface Shown {
  middle: Vector2
  /** About how far it reaches from there, in pixels. */
  radius: number
}

export class ObjectEnd {
  readonly located: Located
  readonly #run: Run
  /** An instance in the hand goes too fast to be known by its place, so it is known by its number. */
  #instance: number | undefined
  #pinned: Box3 | undefined

  constructor(run: Run, located: Located) {
    this.#run = run
    this.located = located
  }

  get label(): string {
    return this.located.label
  }

  get isGone(): boolean {
    return this.#instance === undefined ? isGone(this.located) : this.box.isEmpty()
  }

  get box(): Box3 {
    if (this.#pinned) return this.#pinned.clone()
    return this.#instance === undefined ? boxOf(this.located) : boundsOf(this.located.object!, this.#instance)
  }

  get middle(): Vector3 {
    return this.box.getCenter(new Vector3())
  }

  /** Half of its longest side, in the world. */
  get radius(): number {
    return Math.max(...this.box.getSize(new Vector3()).toArray()) / 2
  }

  /** Undefined behind the camera. */
  get shown(): Shown | undefined {
    const { middle } = this
    const at = pixelOf(this.#run, middle)
    const side = new Vector3().setFromMatrixColumn(this.#run.view.camera.matrixWorld, 0).setLength(this.radius)
    return at && { middle: at, radius: pixelOf(this.#run, side.add(middle))?.distanceTo(at) ?? 0 }
  }

  /** Makes the function after whose call it counts as being where it is now. */
  pinner(): () => void {
    const { box } = this
    return () => (this.#pinned = box)
  }

  pickUp(): void {
    this.#instance = this.located.instance
  }
}

export class ElementEnd {
  readonly selector: string
  readonly #run: Run
  #held: Element | undefined
  #pinned: Shown | undefined

  constructor(run: Run, selector: string) {
    this.#run = run
    this.selector = selector
  }

  get label(): string {
    return show(this.selector)
  }

  /** A page may make its drop zones, or make them anew, in the middle of a drag. */
  get element(): Element | undefined {
    if (this.#held) return this.#held
    const all = elementsOf(this.#run, this.selector)
    const shown = all.filter((element) => isShown(this.#run, element))
    if (shown.length < 2) return shown[0] ?? all[0]
    throw new Error(`${this.label} is ${shown.length} elements: ${some(shown.map(nameOfElement))}. Narrow it.`)
  }

  get isGone(): boolean {
    const { element } = this
    return !element || !isShown(this.#run, element)
  }

  /** Undefined if it is not displayed. */
  get shown(): Shown | undefined {
    if (this.#pinned) return { ...this.#pinned, middle: this.#pinned.middle.clone() }
    const { element } = this
    const box = element && boxOfElement(this.#run, element)
    if (!box) return undefined
    const middle = new Vector2(box.x + box.width / 2, box.y + box.height / 2)
    return { middle, radius: Math.min(box.width, box.height) / 2 }
  }

  get isPinned(): boolean {
    return this.#pinned !== undefined
  }

  /** Makes the function after whose call it counts as being where it is now. */
  pinner(): () => void {
    const { shown } = this
    return () => (this.#pinned = shown)
  }

  /** From now on it is this element, though the game may make a copy of it or change its class. */
  pickUp(element: Element): void {
    this.#held = element
  }
}

export type End = ObjectEnd | ElementEnd

export function pixelOf(run: Run, point: Vector3): Vector2 | undefined {
  const pixel = lensOf(run).pixelOf(point)
  return pixel && new Vector2(pixel.x, pixel.y)
}

export function endOf(run: Run, given: DragEnd): End {
  if (typeof given === 'object' && given !== null && 'selector' in given) {
    elementsOf(run, given.selector)
    return new ElementEnd(run, given.selector)
  }
  try {
    return new ObjectEnd(run, locate(run, given))
  } catch (error) {
    if (!(error instanceof Error) || typeof given !== 'string' || !/^[#.[]/.test(given)) throw error
    throw new Error(`${error.message} For an element of the page, write { selector: ${show(given)} }.`, {
      cause: error,
    })
  }
}

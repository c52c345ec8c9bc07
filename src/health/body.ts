// What several checks ask about the body and its keys.

import type { Object3D } from 'three'
import { moveOf, type Input } from '../drivers/controls.ts'
import { bodyOf } from '../drivers/locate.ts'
import type { Run } from '../drivers/run.ts'

/** A body that is not in the scene is looked for again only this often. */
const RETRY_TICKS = 30

export interface Body {
  /** For messages: 'the camera', 'the body, "hero",'. */
  name: string
  object: Object3D
}

/** Makes the function that gives the body on any tick. A menu or a respawn has none, which is no fault. */
export function bodyFinder(run: Run): () => Body | undefined {
  let nextTry = 0
  let known: Body | undefined
  return () => {
    const { view } = run.page.renders
    if (!view || run.frame < nextTry) return undefined
    const isCamera = run.definition.body === undefined
    try {
      const { object, label } = isCamera ? { object: view.camera, label: '' } : bodyOf(run)
      if (object !== known?.object) known = object && { object, name: isCamera ? 'the camera' : `the body, ${label},` }
      return known
    } catch {
      nextTry = run.frame + RETRY_TICKS
      return undefined
    }
  }
}

/** The inputs that `controls.move` names, by purpose. */
export function moveInputsOf({ definition }: Run): Partial<Record<string, Input>> {
  const move = moveOf(definition.controls)
  return typeof move === 'object' ? move : {}
}

/** Makes the function that gives a key which is held to move the body. One that went down in a field is not. */
export function moveKeyFinder(run: Run): () => Input | undefined {
  const { run: _run, jump: _jump, ...moving } = moveInputsOf(run)
  const keys = Object.values(moving).filter((key) => key !== undefined)
  const isHeld = (key: Input) => run.hands.held.has(key)
  let held: Input | undefined
  let isTyped = false
  return () => {
    const key = keys.find(isHeld)
    if (key !== held) isTyped = key !== undefined && isTyping(run)
    held = key
    return isTyped ? undefined : key
  }
}

function isTyping({ page }: Run): boolean {
  const field = page.document.activeElement as HTMLInputElement | null
  if (field?.localName === 'input') return !['button', 'submit', 'checkbox', 'radio', 'range'].includes(field.type)
  return field?.localName === 'textarea' || field?.isContentEditable === true
}

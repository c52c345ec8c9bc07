/** The state of the modifier keys, as an event's constructor takes it. */
export interface Modifiers {
  shiftKey: boolean
  ctrlKey: boolean
  altKey: boolean
  metaKey: boolean
  modifierCapsLock: boolean
}

export const MODIFIER_FLAGS: ReadonlyMap<string, keyof Modifiers> = new Map([
  ['Shift', 'shiftKey'],
  ['Control', 'ctrlKey'],
  ['Alt', 'altKey'],
  ['Meta', 'metaKey'],
])

export function createModifiers(): Modifiers {
  return { shiftKey: false, ctrlKey: false, altKey: false, metaKey: false, modifierCapsLock: false }
}

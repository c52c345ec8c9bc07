const empties = new WeakMap<Function, boolean>()

/** Whether a callback is missing, or is the empty one that three puts in its place. */
export function isIdle(hook: unknown): boolean {
  if (typeof hook !== 'function') return true
  if (!empties.has(hook)) empties.set(hook, /^[\w\s]*\([^)]*\)\s*\{\s*\}$/.test(String(hook)))
  return empties.get(hook)!
}

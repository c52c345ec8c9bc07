import type { Run } from '../drivers/run.ts'

/** Whether the definition's `allowErrors` has an entry for this text. */
export function isAllowed({ definition }: Run, text: string): boolean {
  const entries = definition.allowErrors ?? []
  return entries.some((entry) => (typeof entry === 'string' ? text.includes(entry) : text.search(entry) >= 0))
}

/** The features of a game's state that have come, and as 'no …', those that have gone. */
export function changesBetween(before: string[], after: string[]): string[] {
  const [old, now] = [new Set(before), new Set(after)]
  const gone = before.filter((feature) => !now.has(feature) && !feature.startsWith('text '))
  return [...after.filter((feature) => !old.has(feature)), ...gone.map((feature) => `no ${feature}`)]
}

export const isAmong = (beginnings: string[], change: string): boolean =>
  beginnings.some((beginning) => change.startsWith(beginning))

/** Things or buttons that go at once when the player comes to another room, or a menu comes up. */
const UPHEAVAL = 3

/** Whether what was on offer before these changes is likely to be gone. */
export const isUpheaval = (changes: string[]): boolean =>
  changes.filter((change) => /^no (thing|button) /.test(change)).length >= UPHEAVAL

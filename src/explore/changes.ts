// A state of the game is a list of features, such as 'carries "key"'. A change is one that has come, or as 'no …', gone.

/** A reading that changes is told by its new value alone. */
const isReading = (feature: string) => /^(text|at) /.test(feature)

export function changesBetween(before: string[], after: string[]): string[] {
  const [old, now] = [new Set(before), new Set(after)]
  const gone = before.filter((feature) => !now.has(feature) && !isReading(feature))
  return [...after.filter((feature) => !old.has(feature)), ...gone.map((feature) => `no ${feature}`)]
}

/** Words, or a thing's place. A game may answer anything with these, and be no other for it. */
export const isSlight = (change: string): boolean => isReading(change) || change.startsWith('event ')

export const isAmong = (beginnings: string[], change: string): boolean =>
  beginnings.some((beginning) => change.startsWith(beginning))

export const withoutFigures = (text: string): string => text.replaceAll(/[\d.,:-]*\d/g, '#')

/** Things or buttons that go at once when the player comes to another room, or a menu comes up. */
const UPHEAVAL = 3
/** Buttons that come at once in a dialogue. */
const MENU = 2

export const opensMenu = (changes: string[]): boolean =>
  changes.filter((change) => change.startsWith('button ')).length >= MENU

/** Whether what was on offer before these changes is likely to be gone. */
export function isUpheaval(changes: string[]): boolean {
  const gone = changes.filter((change) => /^no (thing|button) /.test(change)).length
  return gone >= (changes.includes(TELEPORT) ? 1 : UPHEAVAL) || opensMenu(changes)
}

/** The game has put the body somewhere else. */
export const TELEPORT = 'event teleport'

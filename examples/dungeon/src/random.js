/** A linear congruential generator. The same seed gives the same dungeon in any browser. */
export function createRandom(seed) {
  let state = 0
  for (const character of String(seed)) state = Math.imul(state ^ character.codePointAt(0), 16777619)
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return state / 2 ** 32
  }
}

export function shuffled(items, random) {
  const rest = [...items]
  return items.map(() => rest.splice(Math.floor(random() * rest.length), 1)[0])
}

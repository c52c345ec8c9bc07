/** Announces what has happened on the window, for a page that embeds the game: achievements, statistics. */
export function emit(type, ids = {}) {
  dispatchEvent(new CustomEvent('adventure', { detail: { type, ...ids } }))
}

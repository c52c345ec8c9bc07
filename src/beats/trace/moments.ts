const MOST = 40
const SPREAD = 8
/** From half a second to more than an hour. */
const DOUBLINGS = 14

/**
 * The ticks before a failure that deserve a picture, those that matter most first, so that any number of them taken from
 * the front is dense at the end and still covers the run. A beat that waited in vain until its cap went wrong long
 * before it failed, and `lastLogged` is the best guess at when.
 */
export function momentsBefore(failure: number, fps: number, beatEnds: number[], lastLogged: number): number[] {
  const ago = (...seconds: number[]) => seconds.map((one) => failure - Math.max(1, Math.round(one * fps)))
  const spread = Array.from({ length: SPREAD }, (_, part) => Math.max(1, Math.round((failure * part) / SPREAD)))
  const began = beatEnds.at(-1) ?? 0
  const busy = [1, 0.5, 0.75, 0.25].map((part) => Math.round(began + part * Math.max(0, lastLogged - began)))
  const ranked = [
    ...ago(0.25, 1, 4),
    busy[0],
    spread[SPREAD / 2],
    ...ago(0, 0.5, 2),
    began,
    spread[0],
    ...ago(0.1, 0.75, 1.5, 3, 6, 9),
    ...busy,
    ...spread,
    ...beatEnds.toReversed(),
  ]
  return [...new Set(ranked)].filter((tick) => tick > 0 && tick < failure).slice(0, MOST)
}

/** The ticks to wait for the next picture, when nobody knows how long the run will be. The wait doubles again and again. */
export function waitAfter(taken: number, affordable: number, fps: number): number {
  const perDoubling = Math.min(SPREAD, affordable / DOUBLINGS)
  return Math.ceil((fps / 2) * 2 ** (taken / perDoubling))
}

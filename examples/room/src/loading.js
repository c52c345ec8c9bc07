/** The room is set out a piece at a time, so that the page stays alive and the bar moves. */
const SECONDS_A_PIECE = 0.05

let pieces = []
let done = 0
let elapsed = 0

export const isLoading = () => done < pieces.length
export const loadingProgress = () => done / pieces.length

/** Stops play, and calls each function in turn behind the loading indicator. */
export function load(work) {
  pieces = work
  done = elapsed = 0
}

export function updateLoading(dt) {
  elapsed += dt
  while (isLoading() && elapsed >= (done + 1) * SECONDS_A_PIECE) pieces[done++]()
}

const running = new Set()

/** Calls `step(seconds)` on each frame until it returns true. */
export function eachFrame(step) {
  return new Promise((resolve) => running.add({ step, resolve }))
}

/** Calls `show` with a number that goes from 0 to 1 over so many seconds. */
export function tween(seconds, show = () => {}) {
  let elapsed = 0
  return eachFrame((dt) => {
    elapsed = Math.min(seconds, elapsed + dt)
    show(elapsed / seconds)
    return elapsed === seconds
  })
}

export function advanceTime(dt) {
  for (const task of running) {
    if (!task.step(dt)) continue
    running.delete(task)
    task.resolve()
  }
}

import type { Frame } from './frame.ts'

/** Makes faults of what the game throws where Chromium, and not our clock, has called it. */
export function watchErrors({ window, faults }: Frame): void {
  window.addEventListener('error', (event) => {
    if (!event.isTrusted) return
    const { message, filename, lineno, colno } = event
    const error = event.error ?? Object.assign(new Error(message.replace(/^Uncaught (Error: )?/, '')), { stack: '' })
    // A syntax error has no frames, and nor has an error of a worker's.
    if (typeof error.stack === 'string' && filename && !/\n\s+at /.test(error.stack))
      error.stack += `\n    at ${filename}:${lineno}:${colno}`
    const during = window.document.readyState === 'complete' ? 'a listener' : 'a script'
    faults.add({ kind: 'uncaught', error, during })
  })
  window.addEventListener('unhandledrejection', ({ reason }) =>
    faults.add({ kind: 'uncaught', error: reason, during: 'a promise that nothing awaits' }),
  )
  faults.announce = (error) => {
    const message = `Uncaught ${String(error)}`
    window.dispatchEvent(new window.ErrorEvent('error', { error, message, cancelable: true }))
  }
}

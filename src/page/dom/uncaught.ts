import type { Tab } from '../tab.ts'

/** Collects the rejections and errors that Node sees while the page is open, and shows each fault to the page. */
export function installUncaught({ window, events, faults, onClose }: Tab): void {
  const { Event, ErrorEvent } = window
  faults.announce = (error) => {
    const message = `Uncaught ${String(error)}`
    events.fireNow(window, new ErrorEvent('error', { message, error: error as Error, cancelable: true }))
  }
  const onRejection = (reason: unknown, promise: Promise<unknown>) => {
    faults.add({ kind: 'uncaught', error: reason, during: 'a promise that nothing handles' })
    events.fireNow(window, Object.assign(new Event('unhandledrejection', { cancelable: true }), { reason, promise }))
  }
  const onException = (error: unknown) => faults.report(error, 'a callback')
  process.on('unhandledRejection', onRejection).on('uncaughtException', onException)
  onClose(() => process.off('unhandledRejection', onRejection).off('uncaughtException', onException))
}

import type { Tab } from '../../tab.ts'

/**
 * Replaces happy-dom's observer, which calls back once for each observed node, ignores new options for a node, and
 * gives old values that were not asked for. Returns the function to tell of each mutation.
 */
export function installMutationObserver(tab: Tab): (target: Node, record: MutationRecord) => void {
  const { window, realm } = tab
  const watchers = new WeakMap<Node, Map<MutationObserver, MutationObserverInit>>()
  let registrations = 0

  class MutationObserver {
    readonly #callback: (records: MutationRecord[], observer: MutationObserver) => void
    readonly #targets = new Set<Node>()
    readonly #records: MutationRecord[] = []

    constructor(callback: () => void) {
      if (typeof callback !== 'function')
        throw new TypeError("Failed to construct 'MutationObserver': parameter 1 is not a function.")
      this.#callback = callback
    }

    static queue(observer: MutationObserver, record: MutationRecord) {
      if (observer.#records.push(record) > 1) return
      window.queueMicrotask(() => {
        if (observer.#records.length > 0) observer.#callback(observer.takeRecords(), observer)
      })
    }

    observe(target: Node, given: MutationObserverInit = {}) {
      tab.isObserved = true
      const failure = (why: string) => new TypeError(`Failed to execute 'observe' on 'MutationObserver': ${why}.`)
      if (!target?.nodeType) throw failure("parameter 1 is not of type 'Node'")
      const attributes = given.attributes ?? Boolean(given.attributeOldValue ?? given.attributeFilter)
      const characterData = given.characterData ?? Boolean(given.characterDataOldValue)
      if (!attributes && !characterData && !given.childList) {
        throw failure(
          "The options object must set at least one of 'attributes', 'characterData', or 'childList' to true",
        )
      }
      watchers.set(target, (watchers.get(target) ?? new Map()).set(this, { ...given, attributes, characterData }))
      if (!this.#targets.has(target)) registrations++
      this.#targets.add(target)
    }

    disconnect() {
      for (const target of this.#targets) watchers.get(target)!.delete(this)
      registrations -= this.#targets.size
      this.#targets.clear()
      this.takeRecords()
    }

    takeRecords() {
      return this.#records.splice(0)
    }
  }

  realm.expose({ MutationObserver, WebKitMutationObserver: MutationObserver })
  return (target, record) => {
    if (registrations === 0) return
    const { type, attributeName, addedNodes } = record
    // happy-dom turns an empty old value into null.
    const hadValue =
      type === 'characterData' || (type === 'attributes' && !(target as Element).hasAttribute(attributeName!))
    const oldValue = record.oldValue ?? (hadValue ? '' : null)
    const wantsOld = new Map<MutationObserver, boolean>()
    for (let node: Node | null = target; node; node = node.parentNode) {
      for (const [observer, options] of watchers.get(node) ?? []) {
        if (!options[type] || (node !== target && !options.subtree)) continue
        if (type === 'attributes' && options.attributeFilter?.includes(attributeName!) === false) continue
        const asks = type === 'attributes' ? options.attributeOldValue : options.characterDataOldValue
        wantsOld.set(observer, Boolean(wantsOld.get(observer) || asks))
      }
    }
    for (const [observer, withOld] of wantsOld) {
      const { previousSibling, nextSibling } = addedNodes[0] ?? record
      const fields = { target, previousSibling, nextSibling, oldValue: withOld ? oldValue : null }
      MutationObserver.queue(
        observer,
        Object.assign(Object.create(window.MutationRecord.prototype) as MutationRecord, record, fields),
      )
    }
  }
}

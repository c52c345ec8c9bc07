import type { Tab } from '../tab.ts'

const PARTS = ['protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'] as const

interface Entry {
  href: string
  state: unknown
}

const withoutHash = (href: string) => href.replace(/#.*/s, '')

/** `location` and `history`. Leaving the document sets `tab.navigation`. Returns what moves the page's URL silently. */
export function installNavigation(tab: Tab): (href: string) => void {
  const { realm, window, document, clock, events, faults, patch } = tab
  const { location, history } = window
  const entries: Entry[] = [{ href: tab.options.url.href, state: null }]
  let at = 0
  const here = () => entries[at].href

  function add(entry: Entry, replaces: boolean) {
    if (replaces) entries[at] = entry
    else entries.splice(++at, Infinity, entry)
  }

  function announce(oldURL: string) {
    const { href: newURL, state } = entries[at]
    events.fireNow(window, Object.assign(new window.Event('popstate'), { state }))
    if (new URL(oldURL).hash === new URL(newURL).hash) return
    clock.after(0, 'a hashchange', () =>
      events.fireNow(window, new window.HashChangeEvent('hashchange', { oldURL, newURL })),
    )
  }

  function go(address: unknown, replaces = false) {
    const url = new URL(String(address), document.baseURI)
    const from = here()
    if (url.href.includes('#') && withoutHash(url.href) === withoutHash(from)) {
      add({ href: url.href, state: null }, replaces || url.href === from)
      announce(from)
    } else if (/^https?:$/.test(url.protocol)) tab.navigation = url
    else faults.remark(`The game asked to open ${url.href.slice(0, 200)}, which is no page.`)
  }

  const members = {
    get href() {
      return here()
    },
    set href(address) {
      go(address)
    },
    get origin() {
      return new URL(here()).origin
    },
    assign: (address: unknown) => go(address),
    replace: (address: unknown) => go(address, true),
    reload: () => void (tab.navigation = new URL(here())),
    toString: here,
  }
  for (const part of PARTS) {
    const set = (value: string) => {
      const url = Object.assign(new URL(here()), { [part]: value })
      if (part !== 'hash') go(url)
      else if (url.hash !== location.hash) go(url.hash ? url : `${url.href}#`)
    }
    Object.defineProperty(members, part, { get: () => new URL(here())[part], set })
  }
  patch(location, members)

  const recording = (replaces: boolean) => (state: unknown, _: unknown, address?: string | URL | null) => {
    const url = new URL(address ?? here(), document.baseURI)
    if (url.origin !== location.origin)
      throw new DOMException(`A history entry for ${url.href} cannot be made here.`, 'SecurityError')
    add({ href: url.href, state: window.structuredClone(state) }, replaces)
  }
  const traverse = (steps = 0) =>
    void clock.after(0, 'a move through the history', () => {
      if (steps === 0) return location.reload()
      if (!entries[at + steps]) return
      const from = here()
      at += steps
      announce(from)
    })
  patch(history, {
    get length() {
      return entries.length
    },
    get state() {
      return entries[at].state
    },
    pushState: recording(false),
    replaceState: recording(true),
    go: traverse,
    back: () => traverse(-1),
    forward: () => traverse(1),
  })

  const accessor = {
    get location() {
      return location
    },
    set location(address: unknown) {
      go(address)
    },
  }
  patch(document, accessor)
  realm.expose(accessor)
  realm.expose({
    /** As with a pop-up blocker, there is no second window. */
    open(address = '', target = '_blank') {
      if (/^_(self|top|parent)$/.test(target)) return (go(address), window)
      faults.remark(`The game asked for a new window on ${String(address).slice(0, 200)}, and was refused.`)
      return null
    },
  })
  return (href) => void (entries[at].href = href)
}

import DOMTokenList from 'happy-dom/lib/dom/DOMTokenList.js'
import { notModelled } from '../not-modelled.ts'
import { defineInterface } from '../realm/interface.ts'
import type { Tab } from '../tab.ts'

/** Properties that stand for the attribute of the same name. */
const REFLECTED = ['align', 'autocapitalize', 'enterKeyHint', 'inputMode', 'nonce']
const ARIA =
  'Label Hidden Disabled Expanded Pressed Checked Selected Live Busy Current Modal ValueNow ValueMin ValueMax ValueText'
const QUOTA = 10 * 2 ** 30

function reflecting(name: string, attribute: string, absent: string | null): object {
  return {
    get [name]() {
      return (this as unknown as Element).getAttribute(attribute) ?? absent
    },
    set [name](value: unknown) {
      const element = this as unknown as Element
      if (value === null && absent === null) element.removeAttribute(attribute)
      else element.setAttribute(attribute, String(value))
    },
  }
}

/** Members of the window, the navigator and the document that games use without testing for them. */
export function installExtras(tab: Tab): void {
  extendWindow(tab)
  extendNavigator(tab)
  extendDocument(tab)
  extendElements(tab)
}

function extendWindow({ window, document, realm, options }: Tab) {
  function Option(text = '', value?: string, defaultSelected = false, selected = false) {
    const option = document.createElement('option')
    if (text !== '') option.textContent = text
    if (value !== undefined) option.setAttribute('value', value)
    if (defaultSelected) option.setAttribute('selected', '')
    if (selected || defaultSelected) option.selected = selected
    return option
  }
  Option.prototype = window.HTMLOptionElement.prototype
  // Routers ask this of each link that is clicked.
  const SVGAElement = Object.defineProperty(defineInterface('SVGAElement'), Symbol.hasInstance, {
    value: (value: unknown) => value instanceof window.SVGElement && value.localName === 'a',
  })
  realm.expose({
    Option,
    SVGAElement,
    DOMTokenList,
    WebKitCSSMatrix: window.DOMMatrix,
    webkitRequestAnimationFrame: window.requestAnimationFrame,
    webkitCancelAnimationFrame: window.cancelAnimationFrame,
    origin: options.url.origin,
    frameElement: null,
    print() {},
    moveTo() {},
    moveBy() {},
  })
}

function extendNavigator({ window, patch }: Tab) {
  const refuse = () => Promise.reject(new DOMException('Requested device not found', 'NotFoundError'))
  patch(window.navigator, {
    deviceMemory: 8,
    connection: Object.assign(new window.EventTarget(), {
      effectiveType: '4g',
      downlink: 10,
      rtt: 50,
      saveData: false,
    }),
    storage: {
      estimate: async () => ({ quota: QUOTA, usage: 0 }),
      persist: async () => false,
      persisted: async () => false,
    },
    wakeLock: {
      async request(type = 'screen') {
        const lock = Object.assign(new window.EventTarget(), { type, released: false })
        async function release() {
          if (lock.released) return
          lock.released = true
          lock.dispatchEvent(new window.Event('release'))
        }
        return Object.assign(lock, { release })
      },
    },
    // The machine has no camera and no microphone.
    mediaDevices: Object.assign(new window.EventTarget(), { enumerateDevices: async () => [], getUserMedia: refuse }),
    javaEnabled: () => false,
  })
}

function extendDocument({ window, document, clock, faults, patch }: Tab) {
  patch(document, {
    get compatMode() {
      return document.doctype ? 'CSS1Compat' : 'BackCompat'
    },
    get images() {
      return document.getElementsByTagName('img')
    },
    get dir() {
      return document.documentElement.dir
    },
    set dir(direction: string) {
      document.documentElement.dir = direction
    },
    execCommand(command: string) {
      if (/^(copy|cut|paste)$/i.test(command)) return false
      throw notModelled(faults, new Error(`document.execCommand('${command}') is not modelled.`))
    },
    /** The update is made in a task of its own, and nothing is animated. */
    startViewTransition(given?: (() => unknown) | { update?: () => unknown }) {
      const update = typeof given === 'function' ? given : given?.update
      const begun = new window.Promise<void>((resolve) => clock.after(0, 'a view transition', resolve))
      const done = begun.then(async () => {
        await update?.()
      })
      return { updateCallbackDone: done, ready: done, finished: done, types: new window.Set(), skipTransition() {} }
    },
  })
}

function extendElements({ window, patch }: Tab) {
  const { prototype } = window.HTMLElement
  for (const name of REFLECTED) patch(prototype, reflecting(name, name.toLowerCase(), ''))
  for (const name of ARIA.split(' ')) patch(prototype, reflecting(`aria${name}`, `aria-${name.toLowerCase()}`, null))
  patch(prototype, {
    webkitMatchesSelector(selector: string) {
      return this.matches(selector)
    },
    scrollIntoViewIfNeeded() {
      this.scrollIntoView({ block: 'nearest', inline: 'nearest' })
    },
  })
}

import { PropertySymbol } from 'happy-dom'
import type { Tab } from '../tab.ts'
import { installPhone } from './touch/phone.ts'

/** The input events that have an `on…` property on the window, the document and each element. */
const EVERYWHERE = [
  'click auxclick dblclick contextmenu wheel mousewheel keydown keypress keyup focus blur',
  'mousedown mouseup mousemove mouseover mouseout mouseenter mouseleave',
  'pointerdown pointerup pointermove pointerover pointerout pointerenter pointerleave pointercancel',
  'gotpointercapture lostpointercapture beforeinput input change submit reset select selectstart',
  'dragstart drag dragenter dragover dragleave drop dragend',
].flatMap((line) => line.split(' '))
const ON_NODES = ['fullscreenchange', 'fullscreenerror', 'webkitfullscreenchange', 'webkitfullscreenerror']
const ON_DOCUMENT = ['pointerlockchange', 'pointerlockerror', 'visibilitychange']
const ON_PHONES = ['touchstart', 'touchmove', 'touchend', 'touchcancel']
/** happy-dom has a property for these, and Chromium does not. */
const NOWHERE = ['focusin', 'focusout']

const OLD_INTERFACE_NAMES = /^(?:(Mouse|Keyboard|UI)Events?|(?:HTML)?Events?)$/i

function handlerProperties(types: string[], target: object, holderOf: (self: any) => any): object {
  const members = {}
  for (const name of types.map((type) => `on${type}`).filter((one) => !(one in target))) {
    Object.defineProperty(members, name, {
      get(this: object) {
        return holderOf(this)[PropertySymbol.propertyEventListeners].get(name) ?? null
      },
      set(this: object, handler: unknown) {
        holderOf(this)[PropertySymbol.propertyEventListeners].set(name, handler)
      },
    })
  }
  return members
}

/** What a game's feature tests find: a desktop browser with a mouse and no touch screen, or else a phone's. */
export function installFeatures(tab: Tab): void {
  const { window, document, dom, realm, options, activation, patch, onClose } = tab
  const present = options.touch ? [...EVERYWHERE, ...ON_PHONES] : EVERYWHERE
  const absent = options.touch ? NOWHERE : [...NOWHERE, ...ON_PHONES]
  if (options.touch) installPhone(tab)

  const itself = (self: object) => self
  realm.expose(handlerProperties(present, window, () => dom))
  patch(document, handlerProperties([...present, ...ON_NODES, ...ON_DOCUMENT], document, itself))
  for (const { prototype } of [window.HTMLElement, window.SVGElement]) {
    patch(prototype, handlerProperties([...present, ...ON_NODES], prototype, itself))
    for (const name of absent.map((type) => `on${type}`)) {
      const descriptor = Object.getOwnPropertyDescriptor(prototype, name)
      if (!descriptor) continue
      Reflect.deleteProperty(prototype, name)
      onClose(() => Object.defineProperty(prototype, name, descriptor))
    }
  }

  // A desktop has the method, and no motor.
  patch(window.navigator, { vibrate: () => activation.hasBeenActive })
  patch(document, {
    createEvent(name: string) {
      const old = OLD_INTERFACE_NAMES.exec(name)
      const Interface = window[old ? `${old[1] ?? ''}Event` : name]
      if ((name !== 'TouchEvent' || options.touch) && name.includes('Event') && Interface) return new Interface('')
      const message = `Failed to execute 'createEvent' on 'Document': The provided event type ('${name}') is invalid.`
      throw new window.DOMException(message, 'NotSupportedError')
    },
  })
}

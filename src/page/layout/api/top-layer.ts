import type { Tab } from '../../tab.ts'
import type { Engine } from '../engine.ts'
import { featureChanged, setTopLayer } from '../style/changes.ts'
import { outer } from '../style/contents.ts'

/** Modal dialogs, popovers and the fullscreen element, which are drawn above everything else. */
export function installTopLayer({ window, document, events, clock, patch }: Tab, { styles }: Engine): void {
  const isOpen = (element: Element) => styles.states.topLayer.includes(element)
  const showModal = Reflect.get(window.HTMLDialogElement.prototype, 'showModal')
  patch(window.HTMLDialogElement.prototype, {
    showModal() {
      showModal.call(this)
      setTopLayer(styles, this, true)
    },
  })

  let fullscreen: Element | null = null
  function followFullscreen() {
    for (const element of [fullscreen, (fullscreen = document.fullscreenElement)]) {
      if (element === document.documentElement) featureChanged(styles, element, ':modal')
      else if (element) setTopLayer(styles, element, element === fullscreen)
    }
  }
  for (const type of ['fullscreenchange', 'webkitfullscreenchange'])
    window.addEventListener(type, followFullscreen, true)

  function toggle(element: Element, open = !isOpen(element)) {
    if (!element.hasAttribute('popover')) throw new DOMException('The element is not a popover.', 'NotSupportedError')
    if (open === isOpen(element)) return open
    const [oldState, newState] = open ? ['closed', 'open'] : ['open', 'closed']
    const eventOf = (type: string, cancelable: boolean) =>
      Object.assign(new window.Event(type, { cancelable }), { oldState, newState })
    if (!events.fireNow(element, eventOf('beforetoggle', open))) return !open
    if (open && element.getAttribute('popover') !== 'manual') dismiss(element)
    setTopLayer(styles, element, open)
    clock.after(0, 'a toggle event', () => events.fireNow(element, eventOf('toggle', false)))
    return open
  }

  /** Closes the automatic popovers that do not hold `kept`. */
  function dismiss(kept: Element) {
    for (const other of styles.states.topLayer) {
      if (/^(auto|)$/.test(other.getAttribute('popover') ?? 'manual') && !other.contains(kept)) toggle(other, false)
    }
  }

  patch(window.HTMLElement.prototype, {
    showPopover() {
      toggle(outer(this), true)
    },
    hidePopover() {
      toggle(outer(this), false)
    },
    togglePopover(force?: boolean) {
      return toggle(outer(this), typeof force === 'boolean' ? force : undefined)
    },
  })

  window.addEventListener('click', ({ target, defaultPrevented }) => {
    if ((target as Node).nodeType !== 1) return
    const button = (target as Element).closest('[popovertarget]')
    const popover = button && document.getElementById(button.getAttribute('popovertarget')!)
    if (!popover?.hasAttribute('popover')) return dismiss(target as Element)
    if (!defaultPrevented) toggle(popover, { show: true, hide: false }[button!.getAttribute('popovertargetaction')!])
  })
}

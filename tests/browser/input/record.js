// Writes down every input event that reaches the window, one line each, in `window.heard`.
{
  const TYPES = `keydown keypress keyup beforeinput input change submit reset focus blur focusin focusout
    pointerover pointerenter pointerdown pointermove pointerup pointerout pointerleave gotpointercapture lostpointercapture
    mouseover mouseenter mousedown mousemove mouseup mouseout mouseleave click auxclick dblclick contextmenu wheel
    pointerlockchange pointerlockerror pointercancel touchstart touchmove touchend touchcancel
    dragstart drag dragenter dragover dragleave drop dragend`
  const FIELDS = `isTrusted bubbles cancelable composed target relatedTarget submitter view detail which
    shiftKey ctrlKey altKey metaKey key code keyCode charCode location repeat isComposing inputType data
    button buttons x y clientX clientY pageX pageY screenX screenY offsetX offsetY layerX layerY movementX movementY
    fromElement toElement pointerId pointerType isPrimary width height pressure tiltX twist
    deltaX deltaY deltaZ deltaMode wheelDelta wheelDeltaX wheelDeltaY
    touches targetTouches changedTouches dataTransfer`
  const OF_A_TOUCH = 'identifier target clientX clientY pageX pageY radiusX radiusY rotationAngle force'

  const show = (value) =>
    value === window ? 'window' : value?.nodeName ? value.id || value.nodeName : JSON.stringify(value)

  // Where the window lies on the screen is no part of the page.
  const origin = {}
  function read(event, name) {
    const value = event[name]
    if (value instanceof TouchList)
      return [...value]
        .map((touch) =>
          OF_A_TOUCH.split(' ')
            .map((field) => show(touch[field]))
            .join(),
        )
        .sort()
    if (value instanceof DataTransfer)
      return [value.effectAllowed, value.dropEffect, value.types.toSorted(), value.items.length, value.getData('text')]
    // The protocol gives a drag, and the mouse events of a tap, other places on the screen than a device does.
    if (name.startsWith('screen') && (event instanceof DragEvent || navigator.maxTouchPoints > 0)) return null
    // Not modelled: when Chromium stops waiting for the listeners to these, while several fingers are down.
    if (name === 'cancelable' && location.search === '?several' && /^touch(move|end)/.test(event.type)) return null
    if (!name.startsWith('screen') || !event[name]) return event[name]
    origin[name] ??= event[name] - event[name.replace('screen', 'client')]
    return event[name] - origin[name]
  }

  window.heard = []
  window.note = (...values) => heard.push(values.map(show).join(' '))
  for (const type of TYPES.split(/\s+/)) {
    const record = (event) => {
      if (event.target === window) return
      const fields = FIELDS.split(/\s+/).filter((name) => event[name] !== undefined)
      const said = fields.map((name) => `${name}=${show(read(event, name))}`)
      heard.push([type, event.constructor.name, ...said, `focus=${show(document.activeElement)}`].join(' '))
    }
    // Chromium does not send these to listeners on the window.
    const target = /enter|leave|lock/.test(type) ? document : window
    target.addEventListener(type, record, { capture: true, passive: false })
  }
}

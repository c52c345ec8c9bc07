/** Only what needs no escape is used, so that a selector can be pasted between quotes as it stands. */
const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_-]*$/u
const VALUE = /^[\p{L}\p{N} _./:#-]{1,40}$/u
/** three writes its version in `data-engine`. */
const TELLING = /^(data-(?!engine$)[a-z-]+|name|aria-label|title|href)$/
/** Classes that come and go as the game is played. */
const STATE = /^(is-.*|active|selected|current|hidden|hide|visible|show|shown|open|on|off|disabled)$/

/** A CSS selector that matches this element and no other. */
export function selectorOf(element: Element): string {
  const { ownerDocument: document, parentElement: parent } = element
  const isOnly = (selector: string) => {
    const matches = document.querySelectorAll(selector)
    return matches.length === 1 && matches[0] === element
  }
  const own = formsOf(element)
  const alone = own.find(isOnly)
  if (alone || !parent) return alone ?? ':root'

  const anchor = parent.closest('[id]')
  const within = anchor ? `${selectorOf(anchor)} ` : ''
  const anchored = anchor && own.map((form) => within + form).find(isOnly)
  if (anchored) return anchored
  const above = `${selectorOf(parent)} > `
  const place = `:nth-child(${[...parent.children].indexOf(element) + 1})`
  return own.map((form) => above + form).find(isOnly) ?? above + tagOf(element) + place
}

const tagOf = ({ localName }: Element) => (/^[a-z][a-z\d-]*$/.test(localName) ? localName : '*')

/** The likeliest to last come first. */
function formsOf(element: Element): string[] {
  const { id, attributes, classList } = element
  const tag = tagOf(element)
  return [
    ...(IDENTIFIER.test(id) ? [`#${id}`] : VALUE.test(id) ? [`[id="${id}"]`] : []),
    ...[...attributes]
      .filter(({ name, value }) => TELLING.test(name) && VALUE.test(value))
      .map(({ name, value }) => `${tag}[${name}="${value}"]`),
    ...[...classList].filter((name) => IDENTIFIER.test(name) && !STATE.test(name)).map((name) => `${tag}.${name}`),
    tag,
  ]
}

/** Runs in the page, in Chromium and in the harness alike: each element's box, and what a grid of points hits.
 * A point is left out if something else is hit within `margin` of it. `sparseness` spreads the grid out. */
export const survey = (margin = 0, sparseness = 1) => `(() => {
  const all = [...document.querySelectorAll('html, body, body *')].filter((element) => !element.matches('script, style, option, br'))
  const nameOf = (element) => element && all.indexOf(element) + ' ' + element.localName + (element.id ? '#' + element.id : '') +
    (element.getAttribute('class') ? '.' + element.getAttribute('class').slice(0, 30) : '')
  const boxes = all.map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect()
    return { name: nameOf(element), box: [x, y, width, height], client: [element.clientWidth, element.clientHeight],
      offset: [element.offsetLeft ?? 0, element.offsetTop ?? 0], shown: element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) }
  })
  const hits = []
  const around = ${margin} ? [[-1, -1], [1, -1], [-1, 1], [1, 1]] : []
  for (let y = 7; y < innerHeight; y += ${23 * sparseness}) for (let x = 5; x < innerWidth; x += ${31 * sparseness}) {
    const hit = document.elementFromPoint(x, y)
    const isClear = around.every(([dx, dy]) => document.elementFromPoint(x + dx * ${margin}, y + dy * ${margin}) === hit)
    hits.push([x, y, isClear && nameOf(hit)])
  }
  const controls = all.filter((element) => element.matches('button, input, select, a, [data-click]')).map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect()
    return [nameOf(element), element.contains(document.elementFromPoint(x + width / 2, y + height / 2))]
  })
  return JSON.stringify({ boxes, hits, controls })
})()`

const rounded = (values) => values.map((value) => +value.toFixed(1)).join(' ')

/** Where two surveys disagree.  */
export function differences(ours, theirs, tolerance) {
  const found = []
  if (ours.boxes.length !== theirs.boxes.length) return [`${ours.boxes.length} elements, not ${theirs.boxes.length}`]
  for (const [index, expected] of theirs.boxes.entries()) {
    const actual = ours.boxes[index]
    for (const key of ['box', 'client', 'offset']) {
      const allowed = key === 'box' ? tolerance : tolerance + 1
      if (expected[key].every((value, at) => Math.abs(value - actual[key][at]) <= allowed)) continue
      found.push(`${expected.name}: ${key} is ${rounded(actual[key])}, not ${rounded(expected[key])}`)
      break
    }
    if (actual.shown !== expected.shown) found.push(`${expected.name}: shown is ${actual.shown}`)
  }
  for (const [index, [x, y, expected]] of theirs.hits.entries()) {
    const actual = ours.hits[index][2]
    if (expected && actual && actual !== expected) found.push(`(${x}, ${y}) hits ${actual}, not ${expected}`)
  }
  for (const [index, [name, isOpen]] of theirs.controls.entries()) {
    if (ours.controls[index][1] !== isOpen) found.push(`${name} is ${isOpen ? 'covered' : 'not covered'}`)
  }
  return found
}

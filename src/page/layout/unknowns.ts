import type { Faults } from '../faults.ts'
import type { StyleListener } from './style/tree.ts'

/** Values that move boxes in ways that are not modelled. */
const UNMODELLED = new Map([
  ['writing-mode', /vertical|sideways/],
  ['direction', /rtl/],
  ['zoom', /^(?!1$|100%|normal|initial)/],
  ['columns', /\d/],
  ['column-count', /\d/],
  ['column-width', /\d/],
  ['position-anchor', /--/],
  ['offset-path', /\(/],
  ['clip-path', /^(url|path|shape)\(/],
  ['grid-template-columns', /subgrid/],
  ['grid-template-rows', /subgrid/],
])

export const POINT_TO_LAYOUT = 'if a browser puts it elsewhere, give its box in the definition’s `layout`'

export function nameOf({ localName, id, classList }: Element): string {
  const classes = [...classList].slice(0, 2)
  return localName + (id ? `#${id}` : classes.map((name) => `.${name}`).join(''))
}

/** Leaves a remark, for any later failure to quote, on each element whose box is a guess. */
export function remarkUnknowns(faults: Faults): StyleListener {
  return {
    restyled(style, names) {
      for (const name of names) {
        if (!UNMODELLED.get(name)?.test(style.own.get(name) ?? 'initial')) continue
        faults.remark(`${nameOf(style.element)} has \`${name}\`, which is not laid out: ${POINT_TO_LAYOUT}`)
      }
    },
  }
}

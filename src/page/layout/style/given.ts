import type { PageOptions } from '../../options.ts'
import { compileSelectors } from '../css/selectors.ts'
import { Rule } from '../css/sheets.ts'

/** The property through which the definition's `layout` gives an element its place in the viewport. */
export const GIVEN = '-playthrough-place'

/** The definition's `layout`, as rules that nothing in the page can override. */
export function givenRules(layout: PageOptions['layout']): Rule[] {
  return Object.entries(layout).map(([selector, box]) => {
    const { x, y, width, height } = Object(box) as typeof box
    if (compileSelectors(selector, new Map()).length === 0) {
      throw new Error(`The key ${JSON.stringify(selector)} of \`layout\` is not a CSS selector.`)
    }
    if (![x, y, width, height].every(Number.isFinite) || width < 0 || height < 0) {
      throw new Error(
        `layout[${JSON.stringify(selector)}] needs numbers for x and y, and a width and height of 0 or more.`,
      )
    }
    const sizes = ['', 'min-', 'max-'].flatMap((bound) => [`${bound}width: ${width}px`, `${bound}height: ${height}px`])
    const declarations = [`${GIVEN}: ${x} ${y}`, 'box-sizing: border-box', ...sizes]
    return new Rule({ prelude: selector, body: declarations.map((one) => `${one} !important;`).join('') }, () => {})
  })
}

import type { Tab } from '../../tab.ts'
import { CSSStyleDeclaration } from '../css/declaration.ts'
import type { Declaration } from '../css/syntax.ts'
import { isQuirky } from './rules.ts'

export interface InlineStyles {
  declarationsOf(element: Element): Declaration[]
}

/** `element.style`, kept in the `style` attribute. */
export function installInlineStyles({ window, document, realm, patch }: Tab): InlineStyles {
  const blocks = new WeakMap<Element, CSSStyleDeclaration>()
  function blockOf(element: Element) {
    let block = blocks.get(element)
    if (block) return block
    block = new CSSStyleDeclaration({
      read: () => element.getAttribute('style') ?? '',
      write: (text) => element.setAttribute('style', text),
      quirks: isQuirky(document),
    })
    blocks.set(element, block)
    return block
  }
  for (const { prototype } of [window.HTMLElement, window.SVGElement]) {
    patch(prototype as Element, {
      get style(): CSSStyleDeclaration {
        return blockOf(this as Element)
      },
      set style(text: string) {
        blockOf(this as Element).cssText = text
      },
    })
  }
  realm.expose({ CSSStyleDeclaration })
  return {
    declarationsOf: (element) =>
      element.hasAttribute('style') ? [...CSSStyleDeclaration.entriesOf(blockOf(element))] : [],
  }
}

import { Buffer } from 'node:buffer'
import { stripVTControlCharacters } from 'node:util'
import { plain } from '../lines.ts'

/** HTML that is safe to put in a page as it is. */
export class Markup {
  readonly source: string

  constructor(source: string) {
    this.source = source
  }
}

type Part = Markup | string | number | false | undefined | Part[]

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source
  if (Array.isArray(part)) return part.map(sourceOf).join('')
  if (part === false || part === undefined) return ''
  const lines = stripVTControlCharacters(String(part)).replaceAll('\t', '  ').split(/\r?\n/)
  return lines
    .map(plain)
    .join('\n')
    .replaceAll(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
}

/** A template in which every value is text, in an element or a quoted attribute, unless it is `Markup` itself. */
export function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.map((text, index) => text + sourceOf(parts[index])).join(''))
}

export const pngUrl = (png: Uint8Array): Markup =>
  new Markup(`data:image/png;base64,${Buffer.from(png).toString('base64')}`)

export const clock = (seconds: number): string => `${seconds.toFixed(2)} s`

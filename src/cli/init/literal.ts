import { unicodeEscape } from '../../text/unicode-escape.ts'

/** A string as source code. Whatever a game has put in it stays text, and on one line. */
export function literal(text: string): string {
  const escaped = text
    .replaceAll(/[\\']/g, '\\$&')
    .replaceAll(/[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, unicodeEscape)
  return `'${escaped}'`
}

/** One UTF-16 unit as `\u001b`. Stored outlines are written with this, so its form never changes. */
export const unicodeEscape = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`

const ESCAPE = /\\(?:[\da-f]{1,6}\s?|[^])/gi
const STRING_OR_COMMENT = /"[^"]*"?|'[^']*'?|\/\*[^]*?\*\//g
const ATTRIBUTE = /\[[^\]]*\]?/g
// No pattern with this ignores case, since V8 takes 10 ms to fold so wide a range.
const NAME = String.raw`(?:--|-?[A-Za-z_\u0080-\uffff])[\w\u0080-\uffff-]*`
const GOOD_ATTRIBUTE = new RegExp(
  String.raw`^\[\s*(?:\*?\|)?${NAME}\s*(?:[~|^$*]?=\s*(?:""|${NAME})\s*[isIS]?\s*)?\]?$`,
)
const MISTAKES = [
  /^\s*($|[>+~,])|[>+~,]\s*($|,)|[<!@;{}]/,
  new RegExp(`[#.](?!${NAME})`),
  // jQuery's own.
  /:(contains|visible|hidden|first|last|eq|gt|lt|odd|even|selected|input|button|text|parent)(?![\w-])/i,
]

const MOST_REMEMBERED = 1000
const verdicts = new Map<string, boolean>()

function judge(selector: string): boolean {
  const plain = selector.replace(ESCAPE, 'x').replace(STRING_OR_COMMENT, (text) => (text[0] === '/' ? '' : '""'))
  // These two forgive whatever is inside them.
  if (/:(is|where)\(/i.test(plain)) return false
  if (plain.match(ATTRIBUTE)?.some((attribute) => !GOOD_ATTRIBUTE.test(attribute))) return true
  const rest = plain.replace(ATTRIBUTE, '[]')
  return MISTAKES.some((mistake) => mistake.test(rest))
}

/** The mistakes that happy-dom lets by, such as `#1` and `[data-id=1]`. */
export function isBadSelector(selector: string): boolean {
  if (verdicts.size > MOST_REMEMBERED) verdicts.clear()
  if (!verdicts.has(selector)) verdicts.set(selector, judge(selector))
  return verdicts.get(selector)!
}

// Commands that read the same in sh, PowerShell and cmd. The three share double quotes, and no way to escape anything.

const BARE = /^[\w./][\w./:-]*$|^--?[a-z]+$/
/** What one of the shells would act on, even between double quotes. */
const SPECIAL = /[^\p{L}\p{M}\p{N} _./:,;'()[\]{}+=#?*@~-]/u
const SPECIAL_OR_TILDE = new RegExp(`${SPECIAL.source}|~`, 'gu')

/** Says that each `~24~` among the arguments stands for the character with that hexadecimal code. */
const ESCAPED = '--escaped'

/** The arguments of `playthrough` as one line for any shell. */
export function commandLine(args: string[]): string {
  const escape = (arg: string) => arg.replaceAll(SPECIAL_OR_TILDE, (one) => `~${one.codePointAt(0)!.toString(16)}~`)
  const safe = args.some((arg) => SPECIAL.test(arg)) ? [...args.map(escape), ESCAPED] : args
  return ['npx playthrough', ...safe.map((arg) => (BARE.test(arg) ? arg : `"${arg}"`))].join(' ')
}

/** The arguments that `commandLine` was given, from those that the shell passed on. */
export function unescapeArguments(args: string[]): string[] {
  if (!args.includes(ESCAPED)) return args
  const character = (_: string, code: string) => String.fromCodePoint(Number.parseInt(code, 16))
  return args
    .filter((arg) => arg !== ESCAPED)
    .map((arg) => arg.replaceAll(/~((?:10|[\da-f])?[\da-f]{1,4})~/g, character))
}

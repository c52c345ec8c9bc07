import { entrySource, type Allowance } from './allowances.ts'
import { literal } from './literal.ts'

export interface DraftBeat {
  name: string
  /** Source code: the members of its guards, and the statements of its body. */
  guards: string[]
  lines: string[]
  /** A function that its guards call. */
  declares?: string
  /** The selector of the on-screen stick that it steers by. */
  stick?: string
}

/** A first playthrough, every beat of which has been played. */
export interface Draft {
  page: string
  touch?: true
  title: string
  /** The page renders nothing until it is clicked. */
  isBlank: boolean
  beats: DraftBeat[]
  /** Whether a beat shows that the game answers the player. */
  checksInput: boolean
  allowances: Allowance[]
  /** The commands that install what the page takes from a CDN. The playthrough fails until they have been run. */
  installs: string[]
  /** What the user should know. */
  notes: string[]
}

/** Follows a parameter that needs a type in TypeScript. No text of a game's has it, since `literal` escapes it. */
export const ANY = '\0'

const indented = (text: string) => text.replaceAll(/^(?=.)/gm, '  ')
const listed = (items: string[]) => indented(items.map((item) => `${item},`).join('\n'))

/** Two screens may have the same button, and two beats may not have the same name. */
export function namesOf(beats: DraftBeat[]): string[] {
  return beats.map(({ name }, index) => {
    const earlier = beats.slice(0, index).filter((other) => other.name === name).length
    return earlier > 0 ? `${name} (${earlier + 1})` : name
  })
}

function bodyOf(lines: string[]): string {
  const used = ['game', 'player'].filter((name) => lines.some((line) => new RegExp(`^(await )?${name}\\.`).test(line)))
  const head = `({ ${used.join(', ')} }) =>`
  return lines.length === 1
    ? `${head} ${lines[0].replace(/^await /, '')}`
    : `async ${head} {\n${indented(lines.join('\n'))}\n}`
}

function beatSource(name: string, { guards, lines }: DraftBeat): string {
  const body = bodyOf(lines)
  if (guards.length === 0) return `beat(${literal(name)}, ${body})`
  return `beat(\n${listed([literal(name), `{\n${listed(guards)}\n}`, body])}\n)`
}

function allowErrorsSource(allowances: Allowance[]): string[] {
  if (allowances.length === 0) return []
  const entries = allowances.map((allowance) => `// ${allowance.comment}\n${entrySource(allowance)}`)
  return [
    `// Each of these would fail the run. Mend it, and then take its entry out.\nallowErrors: [\n${listed(entries)}\n]`,
  ]
}

/** What `init` says of the blemishes that it met. */
export function blemishLines({ allowances, installs }: Draft): string[] {
  const allowed = allowances.map((allowance) => `  ${entrySource(allowance)}  ${allowance.comment}`)
  return [
    ...(allowed.length > 0 ? ['These would fail the run, so they are in its `allowErrors`:', ...allowed] : []),
    ...installs.map(
      (command) => `The page waits for a script from a CDN, so the playthrough fails until you run: ${command}`,
    ),
  ]
}

/** The playthrough's file, less its imports. */
export function statementsOf(
  { page, touch, title, isBlank, beats, checksInput, allowances }: Draft,
  isTyped: boolean,
): string {
  const names = namesOf(beats)
  const ready = isBlank ? ['// Nothing is drawn until the game has been started.\nready: () => true'] : []
  const sticks = beats.flatMap(({ stick }) => (stick ? [`controls: { move: { stick: ${literal(stick)} } }`] : []))
  const phone = touch ? ['touch: true', ...sticks] : []
  const caveat = checksInput ? '' : ' (no input is checked yet)'
  const declarations = beats.flatMap(({ declares }) => (declares ? [`${declares}\n\n`] : []))
  const source = `const definition = defineGame({
${listed([`page: ${literal(page)}`, ...phone, ...ready, ...allowErrorsSource(allowances)])}
})

${declarations.join('')}// Add a beat for each step of the walkthrough. \`npx playthrough describe\` lists what can be targeted.
playthrough(${literal(`${title.slice(0, 60) || 'the game'}: first steps${caveat}`)}, definition, ({ beat }) => {
${indented(beats.map((beat, index) => beatSource(names[index], beat)).join('\n\n'))}
})
`
  return source.replaceAll(ANY, isTyped ? ': any' : '')
}

export const playthroughSource = (draft: Draft, isTyped: boolean): string => `import { expect } from 'vitest'
import { defineGame, playthrough } from 'vitest-playthrough'

${statementsOf(draft, isTyped)}`

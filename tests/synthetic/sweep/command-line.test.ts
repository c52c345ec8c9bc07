import { execFileSync } from 'node:child_process'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseDisturbances } from '../../../src/disturb/plans.ts'
import { commandLine, unescapeArguments } from '../../../src/sweep/command-line.ts'

const AWKWARD = [
  "it's $HOME",
  '"`a`" 100% ^&|<>!',
  'C:\\a b\\',
  '“é” 門',
  '~24~',
  '\u001b[2J\n',
  '@a,b;c',
  '--name=-a (b)',
]
const anyText = fc.string({ unit: 'binary', minLength: 1 })
const SAMPLES = [...AWKWARD, ...fc.sample(anyText, { seed: 1, numRuns: 50 })]

test('a command has nothing in it on which sh, PowerShell or cmd would act', () => {
  for (const text of SAMPLES) {
    expect(commandLine(['run', text])).toMatch(/^npx playthrough( [\w./:-]+| "[^"$`%!^&|<>\\\p{Cc}“”„]+")+$/u)
  }
})

test('the arguments come back as they were given', () => {
  for (const args of [SAMPLES, ['a b', '~24~', '1..5']]) {
    const script = commandLine(args).replace('npx playthrough', "printf '%s\\0'")
    const passed = execFileSync('sh', ['-c', script], { encoding: 'utf8' }).split('\0').slice(0, -1)
    expect(unescapeArguments(passed)).toEqual(args)
  }
})

test('a list of disturbances is read as any shell passes it, and an unknown name lists the names', () => {
  for (const list of ['retina,blur', 'blur retina', 'blur, retina,blur'])
    expect(parseDisturbances(list, '--disturb')).toEqual(['blur', 'retina'])
  expect(parseDisturbances('all', '--disturb')).toHaveLength(8)
  expect(() => parseDisturbances('blur,retna', '--disturb')).toThrow(
    '--disturb: there is no disturbance "retna". Did you mean "retina"? Write all, or any of blur, hidden, stall, resize, context-loss, retina, azerty, slow-loads.',
  )
  for (const list of ['', 'blur,', 'constructor']) expect(() => parseDisturbances(list, '')).toThrow('no disturbance')
})

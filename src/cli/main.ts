#!/usr/bin/env node
import { createRequire } from 'node:module'
import { didYouMean } from '../text/near-misses.ts'
import { plain } from '../reporter/lines.ts'
import { unescapeArguments } from '../sweep/command-line.ts'
import { UsageError, type Command } from './command.ts'

const COMMANDS: Record<string, { summary: string; load: () => Promise<Command> }> = {
  init: { summary: 'Adds the plugin to a game, and writes a first playthrough', load: () => import('./init.ts') },
  describe: { summary: 'Prints what can be targeted, and writes a picture', load: () => import('./describe.ts') },
  run: { summary: 'Plays under Vitest, and writes a trace', load: () => import('./run.ts') },
  replay: { summary: 'Plays in real Chromium, to watch or to film', load: () => import('./replay.ts') },
  sweep: { summary: 'Plays many seeds, frame rates and disturbances', load: () => import('./sweep.ts') },
  explore: { summary: 'Strays from the walkthrough, and finds ways to get stuck', load: () => import('./explore.ts') },
}

const HELP = `Usage: playthrough <command> [options]

${Object.entries(COMMANDS)
  .map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`)
  .join('\n')}

playthrough <command> --help lists a command's options, and playthrough --version prints the version.`

const asksForHelp = (arg: string) => arg === '--help' || arg === '-h'

async function main([name = '--help', ...args]: string[]): Promise<number> {
  if (asksForHelp(name) || name === 'help') {
    console.log(HELP)
    return 0
  }
  if (name === '--version' || name === '-v') {
    console.log(createRequire(import.meta.url)('vitest-playthrough/package.json').version)
    return 0
  }
  if (!Object.hasOwn(COMMANDS, name))
    throw new UsageError(
      `There is no command ${JSON.stringify(name)}.${didYouMean(name, Object.keys(COMMANDS))}\n\n${HELP}`,
    )
  const command = await COMMANDS[name].load()
  if (!args.some(asksForHelp)) return command.run(args)
  console.log(command.help)
  return 0
}

const code = await main(unescapeArguments(process.argv.slice(2))).catch((error: Error & { code?: unknown }) => {
  console.error(error.message.split('\n').map(plain).join('\n'))
  return error instanceof UsageError || String(error.code).startsWith('ERR_PARSE_ARGS') ? 2 : 1
})
// A user's config or plugin may have left a handle open.
process.stdout.write('', () => process.exit(code))

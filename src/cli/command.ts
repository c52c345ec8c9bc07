import { plain } from '../reporter/lines.ts'

/** One subcommand of `playthrough`. */
export interface Command {
  help: string
  /** Gives the exit code. */
  run(args: string[]): Promise<number>
}

/** The command line is wrong, as against the game or the project. The exit code is 2. */
export class UsageError extends Error {}

/** Prints lines that may hold a game's text. */
export function print(...lines: string[]): void {
  console.log(lines.join('\n').split('\n').map(plain).join('\n'))
}

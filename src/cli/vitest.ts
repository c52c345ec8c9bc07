import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

const INTERRUPTED = 130

/** Runs Vitest once, with a trace for each run, and gives its exit code. */
export async function runVitest(args: string[]): Promise<number> {
  process.env.PLAYTHROUGH_TRACE ||= 'on'
  const vitest = join(dirname(createRequire(import.meta.url).resolve('vitest/package.json')), 'vitest.mjs')
  const child = spawn(process.execPath, [vitest, 'run', ...args], { stdio: 'inherit' })
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal))
  const [code] = await once(child, 'exit')
  return code ?? INTERRUPTED
}

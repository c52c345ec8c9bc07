import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { vi } from 'vitest'
import { findChromium } from '../chromium.ts'

const FLAGS = [
  ['--remote-debugging-pipe', '--no-first-run', '--disable-quic', '--window-size=1000,700', '--window-position=0,0'],
  ['--disable-background-networking', '--disable-component-update', '--disable-sync'],
  ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-domain-blocking-for-3d-apis'],
  process.getuid?.() === 0 ? ['--no-sandbox'] : [],
].flat()

const until = <T>(check: () => T) => vi.waitUntil(check, { timeout: 60_000, interval: 50 })

/**
 * Chromium in a real window, on an X server of its own, with a real keyboard and a window manager. Playwright makes every
 * page believe that it has the focus, so this speaks the protocol itself. It needs Xvfb, openbox, xdotool and setxkbmap.
 */
export async function openDesktop() {
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x900x24', '-noreset', '-nolisten', 'tcp'])
  await once(xvfb, 'spawn')
  const [display] = await once(xvfb.stdout, 'data')
  const env = { ...process.env, DISPLAY: `:${String(display).trim()}` }
  const manager = spawn('openbox', ['--startup', 'echo ready'], { env })
  await once(manager, 'spawn')
  await once(manager.stdout, 'data')
  const profile = mkdtempSync(join(tmpdir(), 'desktop-'))
  const chromium = spawn(findChromium(), [...FLAGS, `--user-data-dir=${profile}`, 'about:blank'], {
    env,
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  })

  const waiting = new Map()
  let received = ''
  chromium.stdio[4].setEncoding('utf8').on('data', (text) => {
    const messages = (received + text).split('\0')
    received = messages.pop()
    for (const { id, result, error } of messages.map((message) => JSON.parse(message))) waiting.get(id)?.(result, error)
  })
  const send = (method, params = {}, sessionId?) =>
    new Promise<any>((resolve, reject) => {
      const id = waiting.size + 1
      waiting.set(id, (result, error) => (error ? reject(new Error(error.message)) : resolve(result)))
      chromium.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`)
    })
  const run = (command, ...args) => String(execFileSync(command, args.map(String), { env, stdio: 'pipe' })).trim()

  const { targetId } = await until(async () =>
    (await send('Target.getTargets')).targetInfos.find(({ type }) => type === 'page'),
  )
  const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true })
  async function evaluate(expression: string) {
    const reply = await send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true }, sessionId)
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception?.description)
    return reply.result.value
  }

  return {
    send,
    run,
    evaluate,
    toTab: (method, params = {}) => send(method, params, sessionId),
    /** Waits until this holds in the page. */
    holds: (expression: string) => until(() => evaluate(expression).catch(() => false)),
    async close() {
      for (const child of [chromium, manager, xvfb]) {
        child.kill()
        await once(child, 'exit')
      }
      rmSync(profile, { recursive: true, force: true, maxRetries: 10 })
    },
  }
}

import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { brotliDecompressSync } from 'node:zlib'
import type { CDPSession, Page } from 'playwright-core'
import { ORIGIN } from '../../server/protocol.ts'
import { rpcOverText } from '../messages.ts'
import { PATHS, TO_NODE, TO_PAGE } from '../protocol.ts'

export const manifestPath = (): string => createRequire(import.meta.url).resolve('vitest-playthrough/package.json')

/** One of the build's scripts for a page, if the URL's path names one. The source uses the built ones too. */
export async function builtScriptAt(path: string): Promise<Buffer | undefined> {
  const name = path.startsWith(PATHS.harness) && /^browser\/[\w.-]+\.js$/.exec(path.slice(PATHS.harness.length))?.[0]
  return name ? brotliDecompressSync(await readFile(join(dirname(manifestPath()), 'dist', `${name}.br`))) : undefined
}

export const scriptTag = (name: string): string =>
  `<script type="module" src="${PATHS.harness}browser/${name}.js"></script>`

/**
 * Opens the top document, and waits for its script to connect. Calls go over the DevTools protocol, and not through
 * Playwright's `evaluate`, which the page would take for a gesture of the player's.
 */
export async function openTop<Remote extends object>(page: Page, session: CDPSession, own: object) {
  let receive: (text: string) => void
  const post = (text: string) => {
    const expression = `${TO_PAGE}(${JSON.stringify(text)})`
    // It fails only if the page has gone, which ends every call.
    session.send('Runtime.evaluate', { expression }).catch(() => {})
  }
  const remote = rpcOverText<Remote>({ post, on: (listener) => void (receive = listener) }, own)
  const connected = new Promise<void>((resolve, reject) => {
    session.on('Runtime.bindingCalled', ({ payload }) => (payload ? receive(payload) : resolve()))
    const end = (why: string) => {
      remote.$close(new Error(why))
      reject(new Error(why))
    }
    page.on('crash', () => end('Chromium’s tab has crashed. Has the game run out of memory?'))
    page.on('close', () => end('Chromium’s window was closed before the run had ended.'))
    page.once('pageerror', ({ message }) => reject(new Error(`The harness could not start in Chromium: ${message}`)))
    page.once('requestfailed', (request) => reject(new Error(`The harness could not load ${request.url()}.`)))
  })
  await session.send('Runtime.enable')
  await session.send('Runtime.addBinding', { name: TO_NODE })
  await Promise.all([connected, page.goto(ORIGIN + PATHS.top, { timeout: 0 })])
  return { remote }
}

import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'
import { createServer } from 'vite'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']

export function findChromium() {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH
  const folders = (process.env.PATH ?? '').split(delimiter)
  const found = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path))
  if (!found) throw new Error(`None of ${NAMES.join(', ')} is on PATH. Install one, or set CHROMIUM_PATH.`)
  return found
}

/** Headless Chromium, with software WebGL. */
export function launchChromium() {
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  })
}

/** Serves a folder on loopback as `vite` would, except that a missing file is a 404. */
export async function serve(root: string) {
  const server = await createServer({
    root,
    configFile: false,
    appType: 'mpa',
    logLevel: 'silent',
    optimizeDeps: { noDiscovery: true },
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
  })
  await server.listen()
  return { url: server.resolvedUrls!.local[0], close: () => server.close() }
}

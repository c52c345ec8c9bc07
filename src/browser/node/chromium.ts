import { accessSync, constants } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, join } from 'node:path'
import type { Browser } from 'playwright-core'
import { isFile } from '../../server/files.ts'
import { otherInstallerOf } from '../../server/install-command.ts'

const DRIVER = 'playwright-core'
const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe']

const INSTALLS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'brew install --cask chromium',
  win32: 'winget install Hibbiki.Chromium',
}

const FLAGS = [
  // Every request is answered from Node. Whatever would get past that, such as a worker's socket, finds no host.
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--disable-smooth-scrolling',
  '--enable-unsafe-swiftshader',
]
/** With no window, WebGL is drawn in software, which gives the same pixels on every machine. */
const WITHOUT_WINDOW = ['--use-angle=swiftshader', '--disable-gpu-compositing']
const WITH_WINDOW = ['--ignore-gpu-blocklist']

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return isFile(path)
  } catch {
    return false
  }
}

function findChromium(): string | undefined {
  const { CHROMIUM_PATH: given, PATH = '' } = process.env
  const folders = PATH.split(delimiter).filter(Boolean)
  return (given ? [given] : NAMES.flatMap((name) => folders.map((folder) => join(folder, name)))).find(isProgram)
}

function hasDriver(): boolean {
  try {
    return Boolean(createRequire(import.meta.url).resolve(DRIVER))
  } catch {
    return false
  }
}

/** Throws, with the commands to run, unless both Chromium and its driver are there. */
export function requireChromium(): void {
  const { CHROMIUM_PATH: given } = process.env
  const lacks: string[] = []
  if (!findChromium()) {
    const where = given ? `CHROMIUM_PATH is ${JSON.stringify(given)}, which is no program` : 'there is none on PATH'
    const install = INSTALLS[process.platform] ?? 'sudo apt install chromium'
    lacks.push(
      `A replay needs Chromium, and ${where}. Set CHROMIUM_PATH to a Chromium or a Chrome, or run:\n\n  ${install}`,
    )
  }
  if (!hasDriver()) {
    const installer = otherInstallerOf(process.cwd()) ?? 'npm install -D'
    lacks.push(`A replay drives Chromium with ${DRIVER}, which is not installed. Run:\n\n  ${installer} ${DRIVER}`)
  }
  if (lacks.length > 0) throw new Error(lacks.join('\n\n'))
}

export async function launchChromium(isHeaded: boolean): Promise<Browser> {
  const { chromium } = await import('playwright-core')
  return chromium.launch({
    executablePath: findChromium(),
    headless: !isHeaded,
    args: [...FLAGS, ...(isHeaded ? WITH_WINDOW : WITHOUT_WINDOW)],
  })
}

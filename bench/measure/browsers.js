import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

export const SHELL = 'the headless shell'

function onPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter)
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path))
}

/** The peer's browsers by name, the quickest last. The headless shell is a cut-down Chromium that starts sooner. */
export function findBrowsers() {
  const whole = process.env.CHROMIUM_PATH ?? onPath(['chromium', 'chromium-browser', 'google-chrome'])
  const shell = process.env.HEADLESS_SHELL_PATH ?? onPath(['chromium-headless-shell', 'chrome-headless-shell'])
  if (!whole && !shell) throw new Error('No Chromium is on PATH. Install one, or set CHROMIUM_PATH.')
  if (!shell)
    console.log('No chromium-headless-shell is on PATH or at HEADLESS_SHELL_PATH, so the peer is not at its best.')
  return { ...(whole && { Chromium: whole }), ...(shell && { [SHELL]: shell }) }
}

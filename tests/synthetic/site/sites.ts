import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'
import { boot, type GameDefinition } from 'vitest-playthrough'

export type Files = Record<string, string | Uint8Array>

const SITES = fileURLToPath(new URL('../../.sites', import.meta.url))

/** Writes files into a new folder under the Vite root. It is removed when the test ends. */
export function makeSite(files: Files) {
  mkdirSync(SITES, { recursive: true })
  const dir = mkdtempSync(join(SITES, 'site-'))
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }))
  const path = `tests/.sites/${basename(dir)}`
  function write(name: string, content: string | Uint8Array) {
    mkdirSync(dirname(join(dir, name)), { recursive: true })
    writeFileSync(join(dir, name), content)
  }
  for (const [name, content] of Object.entries(files)) write(name, content)

  async function open({ page = 'index.html', ...definition }: GameDefinition = {}) {
    return (await boot({ page: `${path}/${page}`, ready: () => true, ...definition })).game
  }
  /** `window.result`, once the page has set it. */
  async function result(definition?: GameDefinition): Promise<any> {
    const game = await open(definition)
    await game.tickUntil(() => game.window.result !== undefined)
    const value: unknown = JSON.parse(JSON.stringify(game.window.result))
    await game.close()
    return value
  }
  return { dir, path, write, open, result }
}

export const modulePage = (code: string, before = ''): string =>
  `<!doctype html>${before}<script type="module">${code}</script>`

export const resultOf = (files: Files, definition?: GameDefinition) => makeSite(files).result(definition)

/** An installed package, for a site's own node_modules. */
export function packageFiles(name: string, manifest: object, files: Files): Files {
  const all = { 'package.json': JSON.stringify({ name, version: '1.0.0', ...manifest }), ...files }
  return Object.fromEntries(Object.entries(all).map(([path, content]) => [`node_modules/${name}/${path}`, content]))
}

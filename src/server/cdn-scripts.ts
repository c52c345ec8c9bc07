import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { publishedAt, type Published } from './cdn.ts'
import { isFile, isInside, isPackaged } from './files.ts'
import { entriesOf, isImportMap, livesByImportMap } from './import-maps.ts'
import { attributeOf, decodeHtml, parseMarkup, scriptsOf, tagsOf, textOf } from './markup.ts'
import { decoded, decodeText } from './text.ts'

/** A script or a style sheet that a game takes from a CDN. */
export interface CdnScript extends Published {
  /** It is a classic script or a style sheet, so no import leads to it. */
  isClassic: boolean
}

const QUOTED = /(?<=["'`])(?:https?:)?\/\/[^\s"'`\\<>]+(?=\\?["'`])/g
const OWN_FILE = /(?<=["'`])[^\s"'`:<>]+\.(?:m?js|[jt]sx|ts|html)(?=[?#"'`])|(?<=["'])\.\.?\/[\w./-]+(?=["'])/g
const COMMENT = /^\s*(?:\/\/.*|\/\*[^]*?\*\/)/gm
const ENDINGS = ['', '.js', '.ts', '.jsx', '.tsx', '/index.js', '/index.ts']
const SCRIPT = /\.(?:m?js|[jt]sx|ts|html?)$/

/**
 * What the page asks CDNs for, and what its own scripts, workers and other pages do, in the order written. It is read
 * from their text, so it has what the game loads late, but no URL that is put together as it runs.
 */
export function cdnScriptsOf(page: string, root: string): CdnScript[] {
  const found: CdnScript[] = []
  const files = new Set([page])

  function addUrl(address: string, { isClassic = false, isSurelyScript = true } = {}) {
    const url = !address.includes('${') && URL.parse(address, 'https://localhost')
    const published = url && publishedAt(url)
    if (!published) return
    const { path, converts } = published
    if (isSurelyScript || converts || /^$|\.m?js$/.test(path)) found.push({ ...published, isClassic })
  }

  function addFile(address: string, from: string) {
    const path = decoded(address.replace(/[?#].*/s, ''))
    const file = [dirname(from), dirname(page), root, join(root, 'public')]
      .flatMap((dir) => ENDINGS.map((ending) => join(dir, path + ending)))
      .find((one) => SCRIPT.test(one) && isInside(root, one) && !isPackaged(one) && isFile(one))
    if (file) files.add(file)
  }

  function readCode(text: string, from: string) {
    const code = text.replace(COMMENT, '')
    for (const [address] of code.matchAll(QUOTED)) addUrl(address, { isSurelyScript: false })
    for (const [address] of code.matchAll(OWN_FILE)) addFile(address, from)
  }

  function readPage(file: string) {
    const markup = parseMarkup(decodeHtml(readFileSync(file)))
    const sheets = tagsOf(markup).filter((one) => one.tag === 'link' && attributeOf(one, 'rel') === 'stylesheet')
    for (const address of sheets.map((sheet) => attributeOf(sheet, 'href') ?? '')) {
      // A game plays without these, and one name that npm lacks would fail the whole command.
      if (!address.includes('cdnjs.cloudflare.com')) addUrl(address, { isClassic: true })
    }
    for (const script of scriptsOf(markup)) {
      const source = attributeOf(script, 'src')?.trim()
      const isClassic = attributeOf(script, 'type') !== 'module'
      if (isImportMap(script)) {
        const entries = livesByImportMap(markup, root) ? entriesOf(script) : []
        for (const address of entries.map(([, url]) => String(url))) {
          addUrl(address)
          addFile(address, file)
        }
      } else if (source === undefined) readCode(textOf(script), file)
      else if (attributeOf(script, 'nomodule') === undefined) {
        addUrl(source, { isClassic })
        addFile(source, file)
      }
    }
  }

  for (const file of files) {
    if (/\.html?$/i.test(file)) readPage(file)
    else readCode(decodeText(readFileSync(file)), file)
  }
  // It teaches import maps to old browsers, and nothing waits for it.
  return found.filter(({ name }) => name !== 'es-module-shims')
}

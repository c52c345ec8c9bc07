import { join, relative, sep } from 'node:path'
import { isFile } from '../../server/files.ts'
import { parseMarkup } from '../../server/markup.ts'
import { isBundled } from '../../server/placement.ts'
import { decoded } from '../../server/text.ts'
import { readText, realPath } from './disk.ts'
import { isScript } from './file-kinds.ts'

/** Each `page` that is set, and the text that follows its colon. */
const PAGE = /\bpage["']?\s*(?::\s*(?=([^]{0,300}))|=(?![=>]))|(?<![\w.])page\s*[,}]/g
/** A string whose path is written out. Its query may be anything. */
const FIXED_PATH = /^(["'`])([^"'`$\\?#]*)(?:[?#]|\1(?:\s+as const)?\s*[,}])/
/** Another definition's page, which is found where that is written, with a query. */
const SAME_PAGE = /^`\$\{\w+\.page\}[?#&]/
const CONTENT = /\bcontent["']?\s*[:,}]/
const BUILD_FOLDER = /^(dist|build|out|www|\.output)$/

/**
 * The files of the pages that a test's sources open. There are none where that cannot be told from their text, nor
 * where a page is a build, which may have been made from any folder.
 */
export function pagesOf(sources: string[], root: string): string[] {
  const pages: string[] = []
  for (const text of sources.filter((file) => isScript(file) || file.endsWith('.json')).map(readText)) {
    if (CONTENT.test(text)) return []
    for (const [, value = ''] of text.matchAll(PAGE)) {
      if (SAME_PAGE.test(value)) continue
      const url = FIXED_PATH.exec(value)?.[2]
      const file = url === undefined ? undefined : fileOf(url, root)
      if (!file || isBuilt(file, root)) return []
      pages.push(realPath(file))
    }
  }
  return pages
}

function fileOf(url: string, root: string): string | undefined {
  const path = join(root, decoded(url))
  return [path, `${path}.html`, join(path, 'index.html')].find(isFile)
}

function isBuilt(page: string, root: string): boolean {
  const steps = relative(root, page).split(sep)
  return steps.some((step) => BUILD_FOLDER.test(step)) || isBundled(parseMarkup(readText(page)))
}

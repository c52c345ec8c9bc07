import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { extname } from 'node:path'

// Requiring it is quicker than importing it.
const { chromium } = createRequire(import.meta.url)('playwright-core')

const IMPORT_MAP = '<script type="importmap">{ "imports": { "three": "./three.module.js" } }</script>'
const DRAWING = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']
const NO_DRAWING = ['--disable-gpu', '--disable-software-rasterizer', '--in-process-gpu']

/** Serves the game from memory, with no bundler, and lets the browser keep it and its compiled code. */
export async function serveGame() {
  const own = (name) => readFileSync(new URL(`../game/${name}`, import.meta.url), 'utf8')
  const threes = (name) => readFileSync(new URL(name, import.meta.resolve('three')))
  const files = new Map([
    ['/index.html', own('index.html').replace('<style>', `${IMPORT_MAP}<style>`)],
    ...['main.js', 'world.js'].map((name) => [`/${name}`, own(name)]),
    ...['three.module.js', 'three.core.js'].map((name) => [`/${name}`, threes(name)]),
  ])
  const server = createServer(({ url }, response) => {
    const [path] = url.split('?')
    const type = extname(path) === '.js' ? 'text/javascript' : 'text/html'
    response.writeHead(files.has(path) ? 200 : 404, { 'content-type': type, 'cache-control': 'max-age=3600' })
    response.end(files.get(path))
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  return `http://127.0.0.1:${server.address().port}/index.html?${process.env.BENCH_GAME}`
}

export function launch({ draws }) {
  const args = ['--disable-quic', '--enable-features=NetworkServiceInProcess2', ...(draws ? DRAWING : NO_DRAWING)]
  return chromium.launch({ executablePath: process.env.BENCH_BROWSER, args })
}

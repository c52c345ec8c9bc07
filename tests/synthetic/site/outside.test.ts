import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer, type AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { makeSite, modulePage, resultOf } from './sites.ts'

test('nothing leaves the page, by any way of asking', async () => {
  let connections = 0
  const server = createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.1')
  onTestFinished(() => void server.close())
  await once(server, 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/x`
  const page = modulePage(
    `const url = '${url}'
    const ends = (target) => new Promise((resolve) => (target.onerror = target.onload = ({ type }) => resolve(type)))
    const added = (tag, fields) => ends(document.body.appendChild(Object.assign(document.createElement(tag), fields)))
    const request = new XMLHttpRequest()
    request.open('GET', url)
    request.send()
    navigator.sendBeacon(url, 'score')
    open(url)
    document.forms[0].submit()
    window.result = await Promise.all([
      fetch(url).catch(String),
      import(url).catch(({ name }) => name),
      fetch('/proxied').then(({ status }) => status),
      ...[request, new WebSocket(url), new EventSource(url), new Worker(url)].map(ends),
      added('script', { src: url }),
      added('link', { rel: 'stylesheet', href: url }),
    ])`,
    `<link rel="preload" as="fetch" href="${url}"><style>@import '${url}';</style><img src="${url}">
    <iframe src="${url}"></iframe><form action="${url}" method="post" target="_blank"></form>`,
  )
  const config = `export default { server: { proxy: { '/proxied': '${url}' } } }`
  const result = await resultOf({ 'index.html': page, 'vite.config.js': config }, { allowErrors: [url] })
  expect(result).toEqual(['TypeError: Failed to fetch', 'TypeError', 404, ...Array(6).fill('error')])
  await sleep(50)
  expect(connections).toBe(0)
})

test('a URL cannot climb out of what Vite would serve', async () => {
  const outside = mkdtempSync(join(tmpdir(), 'outside-'))
  onTestFinished(() => rmSync(outside, { recursive: true }))
  const file = join(outside, 'diary.txt')
  writeFileSync(file, 'private')
  const up = (step: string) => step.repeat(12) + file.slice(1)
  const urls = [
    file,
    `/@fs${file}`,
    `/@id/${file}`,
    up('../'),
    up('..%2f'),
    up('%2e%2e%5c'),
    `https://unpkg.com/three/${up('..%2f')}`,
    '/.env',
  ]
  const page = modulePage(`
    const read = (url) => [fetch(url).then((response) => response.text()), import(/* @vite-ignore */ url).then((module) => module.default)]
    const urls = ${JSON.stringify([...urls, '/open.txt'])}.flatMap((url) => [url, url + '?raw'])
    window.result = await Promise.all(urls.flatMap(read).map((reading) => reading.catch(() => '')))`)
  const files = { 'index.html': page, 'vite.config.js': 'export default {}', '.env': 'A=private', 'open.txt': 'public' }
  const texts: string[] = await resultOf(files, { allowErrors: ['diary.txt', '.env'] })
  expect(texts.filter((text) => text.includes('private'))).toEqual([])
  expect(texts.at(-1)).toBe('public')
})

test('a route gets the request, and the longest prefix wins', async () => {
  const page = modulePage(`
    const posted = await fetch('https://api.example/scores', { method: 'POST', body: JSON.stringify({ score: 7 }), headers: { key: 'k' } })
    const { default: remote } = await import('https://api.example/remote.js')
    window.result = [posted.status, await posted.json(), remote, await (await fetch('/local')).text()]`)
  const routes = {
    'https://api.example/': () => new Response('export default "remote"'),
    'https://api.example/scores': async (request: Request) =>
      Response.json([request.method, request.headers.get('key'), await request.json()], { status: 201 }),
    '/local': () => new Response('local'),
  }
  expect(await resultOf({ 'index.html': page }, { routes })).toEqual([
    201,
    ['POST', 'k', { score: 7 }],
    'remote',
    'local',
  ])
})

test('a route that throws is a failed load, with its message', async () => {
  const routes = { 'https://api.example/': () => Promise.reject(new Error('no such table')) }
  const files = { 'index.html': modulePage(`await fetch('https://api.example/a')`) }
  await expect(resultOf(files, { routes })).rejects.toThrow(/Failed to fetch[^]*api\.example\/a.*no such table/)
})

test('loads land on the next tick, in the order of asking, however long each takes', async () => {
  const slow = async () => (await new Promise((resolve) => setTimeout(resolve, 60)), new Response(''))
  const site = makeSite({
    'index.html': `<script>
      var landed = []
      function begin() {
        const bytes = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])
        const loads = { slow: fetch('https://slow.example/'), wasm: WebAssembly.instantiate(bytes), module: import('./a.js'), file: fetch('a.js').then((response) => response.text()) }
        for (const [name, load] of Object.entries(loads)) load.then(() => landed.push(name))
      }</script>`,
    'a.js': '',
  })
  const game = await site.open({ routes: { 'https://slow.example/': slow } })
  game.window.begin()
  await sleep(100)
  expect([...game.window.landed]).toEqual([])
  await game.tick(1)
  expect([...game.window.landed]).toEqual(['slow', 'wasm', 'module', 'file'])
})

test('a form is sent as its fields, and a signal times out on game time', async () => {
  const page = modulePage(`
    const body = new FormData()
    body.append('name', 'Ada')
    const sent = await (await fetch('https://api.example/', { method: 'POST', body })).text()
    AbortSignal.timeout(5000).onabort = () => (window.result = [sent, performance.now()])`)
  const routes = {
    'https://api.example/': async (request: Request) => new Response((await request.formData()).get('name')),
  }
  expect(await resultOf({ 'index.html': page }, { routes })).toEqual(['Ada', 5000])
})

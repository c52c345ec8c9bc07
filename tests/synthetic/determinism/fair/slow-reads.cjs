// Preloaded into every process. Each read is held up, some far longer than others, so they end in another order.
const fs = require('node:fs')
const { setTimeout: sleep } = require('node:timers/promises')

const { readFile } = fs.promises
const DELAYS = { json: 400, png: 250, glb: 20, js: 90 }
fs.promises.readFile = async (path, ...rest) => {
  const delay = DELAYS[String(path).split('.').pop()]
  if (delay && !String(path).includes('node_modules')) {
    fs.appendFileSync('slowed.txt', `${path}\n`)
    await sleep(delay)
  }
  return readFile(path, ...rest)
}
require('node:module').syncBuiltinESMExports()

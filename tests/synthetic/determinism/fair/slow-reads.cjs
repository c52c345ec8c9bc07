// Preloaded into every process. Each read is held up, some far longer than others, so they end in another order.
const fs = require('node:fs')
const { setTimeout: sleep } = require('node:timers/promises')

const { readFile } = fs.promises
const DELAYS = { json: 400, png: 250, glb: 20, js: 90 }
fs.promises.readFile = async (file, ...rest) => {
  const path = typeof file === 'string' ? file : ''
  const delay = DELAYS[path.split('.').pop()]
  if (delay && !path.includes('node_modules')) {
    fs.appendFileSync('slowed.txt', `${path}\n`)
    await sleep(delay)
  }
  return readFile(file, ...rest)
}
require('node:module').syncBuiltinESMExports()

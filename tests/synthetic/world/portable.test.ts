import { readdirSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { join } from 'node:path'
import { crc32, deflateSync } from 'node:zlib'
import fc from 'fast-check'
import { PNG } from 'pngjs'
import { rolldown } from 'rolldown'
import { expect, test } from 'vitest'
import { sha256 as native } from '../../../src/session/node/native-sha256.ts'
import { decodePng } from '../../../src/world/picture/png.ts'
import { sameMatrices } from '../../../src/world/same-matrices.ts'
import { sha256 } from '../../../src/world/sha256.ts'
import { REPO } from '../vitest-run.ts'

test.for(['src/world', 'src/audits'])('%s needs nothing of Node, not even through a library', async (folder) => {
  const input = readdirSync(join(REPO, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => join(REPO, folder, name))
  const bundle = await rolldown({ input, platform: 'browser', external: (id) => id === 'three' || isBuiltin(id) })
  const chunks = (await bundle.generate()).output.filter((file) => file.type === 'chunk')
  const imported = chunks.flatMap((chunk) => [...chunk.imports, ...chunk.dynamicImports])
  expect(imported).toContain('three')
  expect(imported.filter(isBuiltin)).toEqual([])
  // A library may look for these before it uses them.
  const own = chunks.flatMap((chunk) => Object.entries(chunk.modules)).filter(([id]) => !id.includes('node_modules'))
  expect(own.flatMap(([, { code }]) => code?.match(/\b(Buffer|process)\.\w+/g) ?? [])).toEqual([])
})

test("the portable SHA-256 and Node's agree, on half a surrogate pair too", () => {
  const data = fc.oneof(fc.uint8Array({ maxLength: 200, size: 'max' }), fc.string({ unit: 'binary' }))
  const property = fc.property(data, (each) => sha256(each) === native(each))
  fc.assert(property, { seed: 1, examples: [['a\ud83db']] })
})

test('matrices are compared bit for bit, wherever they lie in their buffer', () => {
  const matrices = Float32Array.from({ length: 32 }, (_, i) => (i === 5 ? NaN : i))
  const shifted = Float32Array.of(0, ...matrices).subarray(1)
  expect(sameMatrices(matrices, shifted)).toBe(true)
  expect(sameMatrices(matrices.subarray(0, 16), matrices)).toBe(false)
  for (const i of matrices.keys()) expect(sameMatrices(matrices, matrices.with(i, -1))).toBe(false)
})

const CHANNELS = { grey: 1, colour: 3, indexed: 1, 'grey and alpha': 2, 'colour and alpha': 4 }
const COLOUR_TYPES = { grey: 0, colour: 2, indexed: 3, 'grey and alpha': 4, 'colour and alpha': 6 }

/** Five pixels by three, of which the first is all zeros. */
function pngOf(kind, depth, { keyed = false, interlace = 0 } = {}) {
  function chunk(type, bytes) {
    const body = Buffer.concat([Buffer.from(type), Buffer.from(bytes)])
    const whole = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)])
    whole.writeUInt32BE(bytes.length)
    whole.writeUInt32BE(crc32(body), whole.length - 4)
    return whole
  }
  const noise = (length, from) => Array.from({ length }, (_, i) => ((from + i) * 73) % 256)
  const pixelBytes = (CHANNELS[kind] * depth) / 8
  const rows = [0, 1, 2].flatMap((row) => [0, ...noise(Math.ceil(5 * pixelBytes), row * 40)])
  rows.fill(0, 1, 1 + Math.ceil(pixelBytes))
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', [0, 0, 0, 5, 0, 0, 0, 3, depth, COLOUR_TYPES[kind], 0, 0, interlace]),
    ...(kind === 'indexed' ? [chunk('PLTE', noise(3 * 2 ** depth, 7))] : []),
    ...(keyed ? [chunk('tRNS', kind === 'indexed' ? [9] : Buffer.alloc(2 * CHANNELS[kind]))] : []),
    chunk('IDAT', deflateSync(Buffer.from(rows))),
    chunk('IEND', []),
  ])
}

test.for([
  ['grey', [1, 2, 4, 8, 16]],
  ['colour', [8, 16]],
  ['indexed', [1, 2, 4, 8]],
  ['grey and alpha', [8, 16]],
  ['colour and alpha', [8, 16]],
])('a %s PNG is read as pngjs reads it, at each depth', ([kind, depths]) => {
  for (const depth of depths) {
    for (const keyed of kind.includes('alpha') ? [false] : [false, true]) {
      const file = pngOf(kind, depth, { keyed })
      expect([...decodePng(file).data], `${depth} bits`).toEqual([...PNG.sync.read(file).data])
    }
  }
})

test('a PNG that would be read wrongly is refused', () => {
  expect(() => decodePng(pngOf('indexed', 4, { interlace: 1 }))).toThrow('interlaced, with only 4 bits')
})

const [INTEGER, FLOAT, EXTENSIBLE] = [1, 3, 0xfffe]

function chunksOf(file: Buffer): Map<string, Buffer> {
  const chunks = new Map<string, Buffer>()
  if (file.toString('latin1', 8, 12) !== 'WAVE') return chunks
  for (let at = 12; at + 8 <= file.length;) {
    const size = file.readUInt32LE(at + 4)
    chunks.set(file.toString('latin1', at, at + 4), file.subarray(at + 8, at + 8 + size))
    at += 8 + size + (size % 2)
  }
  return chunks
}

/** Writes one channel of a file, resampled to fill `out`. */
export type Samples = (channel: number, out: Float32Array) => void

/** Undefined unless the file is an uncompressed WAV. */
export function samplesOfWav(file: Buffer): Samples | undefined {
  const chunks = chunksOf(file)
  const [format, data] = [chunks.get('fmt '), chunks.get('data')]
  if (!format || !data) return undefined
  const coding = format.readUInt16LE(format.readUInt16LE(0) === EXTENSIBLE ? 24 : 0)
  if (coding !== INTEGER && coding !== FLOAT) return undefined
  const [stride, size] = [format.readUInt16LE(12), format.readUInt16LE(14) / 8]
  const frames = Math.floor(data.length / stride)

  function sample(frame: number, channel: number) {
    const at = Math.min(frame, frames - 1) * stride + channel * size
    if (coding === FLOAT) return size === 8 ? data!.readDoubleLE(at) : data!.readFloatLE(at)
    return size === 1 ? data![at] / 128 - 1 : data!.readIntLE(at, size) / 2 ** (8 * size - 1)
  }
  return (channel, out) => {
    for (let i = 0; i < out.length; i++) {
      const place = (i * frames) / out.length
      const [frame, part] = [Math.floor(place), place % 1]
      out[i] = sample(frame, channel) * (1 - part) + sample(frame + 1, channel) * part
    }
  }
}

/** What a sound or video file's headers say. */
export interface Recording {
  /** In seconds. */
  duration: number
  channels: number
  width: number
  height: number
}

/** An Ogg file's last page says how many samples it has, which is fewer than its packets hold. */
function oggDuration(file: Buffer, sampleRate: number): number | undefined {
  const last = file.lastIndexOf('OggS\0')
  if (file.toString('latin1', 0, 4) !== 'OggS' || last + 14 > file.length) return undefined
  const samples = Number(file.readBigInt64LE(last + 6))
  const opus = file.subarray(0, 64).indexOf('OpusHead')
  if (samples <= 0) return undefined
  return opus < 0 ? samples / sampleRate : (samples - file.readUInt16LE(opus + 10)) / 48_000
}

/** Undefined for a file that a browser could not play. */
export async function probe(bytes: Uint8Array): Promise<Recording | undefined> {
  const { openMedia } = await import('./demuxer.ts')
  const input = openMedia(bytes)
  try {
    const [audio, video] = [await input.getPrimaryAudioTrack(), await input.getPrimaryVideoTrack()]
    const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    const duration = (audio && oggDuration(file, audio.sampleRate)) ?? (await input.computeDuration())
    const size = { width: video?.displayWidth ?? 0, height: video?.displayHeight ?? 0 }
    return duration > 0 ? { duration, channels: audio?.numberOfChannels ?? 0, ...size } : undefined
  } catch {
    return undefined
  } finally {
    input.dispose()
  }
}

const CONTAINERS = /^(audio\/(mpeg|mp3|x-mp3|ogg|wav|x-wav|webm|mp4|x-m4a|aac|flac)|video\/(mp4|webm|ogg))$/
const CODECS = /^(1|mp3|vorbis|opus|flac|mp4a\..*|avc1.*|vp8.*|vp9.*|vp09.*|av01.*)$/

export function canPlayType(type: string): CanPlayTypeResult {
  const container = type.split(';')[0].trim().toLowerCase()
  if (!CONTAINERS.test(container)) return ''
  const codecs = /codecs="?([^"]+)/.exec(type)?.[1].split(',')
  if (codecs) return codecs.every((codec) => CODECS.test(codec.trim())) ? 'probably' : ''
  return /mpeg|mp3|aac|flac/.test(container) ? 'probably' : 'maybe'
}

/** What a sound or video file's headers say. */
export interface Recording {
  /** In seconds. */
  duration: number
  channels: number
  sampleRate: number
  width: number
  height: number
}

const PLAYABLE = /WAVE|MPEG|Ogg|FLAC|EBML|webm|matroska|ADTS|M4A|mp4|iso[m\d]|qt|dash|avc1/i

/** Undefined for a file that a browser could not play. */
export async function probe(bytes: Uint8Array): Promise<Recording | undefined> {
  const { parseBuffer } = await import('music-metadata')
  const options = { duration: true, skipCovers: true }
  const { format } = (await parseBuffer(Buffer.from(bytes), undefined, options).catch(() => undefined)) ?? {}
  if (!format?.duration || !PLAYABLE.test(format.container ?? '')) return undefined
  const video = format.trackInfo.find((track) => track.video)?.video
  return {
    duration: format.duration,
    channels: format.numberOfChannels ?? 0,
    sampleRate: format.sampleRate ?? 0,
    width: video?.pixelWidth ?? 0,
    height: video?.pixelHeight ?? 0,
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

/** How a sound's file is named in the log. One that was embedded or generated has none. */
export const fileOf = (url: URL | undefined): string | undefined =>
  url?.protocol.startsWith('http') ? url.pathname : undefined

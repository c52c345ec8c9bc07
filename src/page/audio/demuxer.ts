import { ADTS, BufferSource, FLAC, Input, MATROSKA, MP3, MP4, OGG, QTFF, WAVE, WEBM } from 'mediabunny'

/** A reader of the containers that Chromium plays. They are named one by one, so that the build drops the others. */
export function openMedia(bytes: Uint8Array): Input {
  const formats = [MP4, QTFF, MATROSKA, WEBM, WAVE, OGG, FLAC, MP3, ADTS]
  return new Input({ source: new BufferSource(bytes), formats })
}

// The script of the page that turns screenshots into a WebM file, with Chromium's own encoder.

import { BufferTarget, Output, VideoSample, VideoSampleSource, WebMOutputFormat } from 'mediabunny'
import type { EncoderFunctions } from '../protocol.ts'
import { connectToNode } from './line.ts'

/** For each pixel of the picture. */
const BITS_A_SECOND = 5
const FRAME_SECONDS = 0.1

const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() })
let track: { source: VideoSampleSource; began: number } | undefined

async function startTrack({ width, height }: ImageBitmap, began: number) {
  const bitrate = BITS_A_SECOND * width * height
  const source = new VideoSampleSource({ codec: 'vp8', bitrate, sizeChangeBehavior: 'contain' })
  output.addVideoTrack(source)
  await output.start()
  return { source, began }
}

const functions: EncoderFunctions = {
  async add(jpeg, time) {
    const picture = await createImageBitmap(new Blob([jpeg as Uint8Array<ArrayBuffer>]))
    track ??= await startTrack(picture, time)
    const sample = new VideoSample(picture, { timestamp: time - track.began, duration: FRAME_SECONDS })
    await track.source.add(sample)
    sample.close()
    picture.close()
  },
  async finish() {
    await output.finalize()
    return new Uint8Array(output.target.buffer!)
  },
}
connectToNode(functions)

// The script of the page that turns screenshots into a WebM file, with Chromium's own encoder.

import { BufferTarget, Output, VideoSample, VideoSampleSource, WebMOutputFormat } from 'mediabunny'
import type { EncoderFunctions } from '../protocol.ts'
import { connectToNode } from './line.ts'

const BITS_A_SECOND = 2_000_000
const FRAME_SECONDS = 0.1

const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() })
const source = new VideoSampleSource({ codec: 'vp8', bitrate: BITS_A_SECOND, sizeChangeBehavior: 'contain' })
output.addVideoTrack(source)
const started = output.start()
let first: number | undefined

const functions: EncoderFunctions = {
  async add(jpeg, time) {
    await started
    first ??= time
    const picture = await createImageBitmap(new Blob([jpeg as Uint8Array<ArrayBuffer>]))
    const sample = new VideoSample(picture, { timestamp: time - first, duration: FRAME_SECONDS })
    await source.add(sample)
    sample.close()
    picture.close()
  },
  async finish() {
    await output.finalize()
    return new Uint8Array(output.target.buffer!)
  },
}
connectToNode(functions)

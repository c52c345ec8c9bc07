import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { probe } from '../../../src/page/audio/probe.ts'
import { makeSite, modulePage } from '../site/sites.ts'

const bell = readFileSync(new URL('../../cases/positional-audio/bell.wav', import.meta.url))

/** Silent frames of MPEG-1 layer 3, at 128 kbit/s and 48 kHz. Each lasts 24 ms. */
const mp3Of = (frames) =>
  Buffer.concat(Array.from({ length: frames }, () => Buffer.concat([Buffer.from('fffb9400', 'hex')], 384)))

/** A page whose code defines `play`, which a key press then calls. */
async function pressed(code) {
  const page = modulePage(`${code}
    addEventListener('keydown', () => {
      window.began = performance.now()
      play()
    })
    window.done = () => (window.took = performance.now() - began)
    window.loaded = true`)
  const site = makeSite({ 'index.html': page, 'bell.wav': bell, 'tune.mp3': mp3Of(50) })
  const game = await site.open({ ready: ({ window }) => window.loaded })
  await game.keyboard.press('Space')
  const sounds = () => game.log.entries({ type: 'sound' }).map(({ itemId }) => itemId?.split('/').at(-1))
  return { game, sounds, took: () => game.tickUntil(() => game.window.took) }
}

const THREE_SOUND = `import * as THREE from 'three'
  const sound = new THREE.Audio(new THREE.AudioListener())
  sound.setBuffer(await new THREE.AudioLoader().loadAsync('tune.mp3'))
  sound.onEnded = () => done()`

test.for([
  ['three', 1200, `${THREE_SOUND}; const play = () => sound.play()`],
  ['three at double speed', 605, `${THREE_SOUND}; const play = () => sound.setPlaybackRate(2).play()`],
  [
    'an element',
    1200,
    `const tune = new Audio('tune.mp3'); tune.onended = () => done(); const play = () => tune.play()`,
  ],
  ...[false, true].map((html5) => [
    html5 ? 'howler, on an element' : 'howler',
    1200,
    `import { Howl } from 'howler'
    const tune = new Howl({ src: ['tune.mp3'], html5: ${html5}, onend: () => done() })
    const play = () => tune.play()`,
  ]),
])('a sound played by %s is logged with its file, and lasts %i ms', async ([, length, code]) => {
  const { sounds, took } = await pressed(code)
  expect(Math.abs((await took()) - length)).toBeLessThan(20)
  expect(sounds()).toEqual(['tune.mp3'])
})

test('an oscillator is logged when its time comes, unless it only drives a parameter', async () => {
  const { game, sounds } = await pressed(`const context = new AudioContext()
    function play() {
      const [beep, wobble] = [context.createOscillator(), context.createOscillator()]
      beep.connect(context.destination)
      wobble.connect(beep.frequency)
      wobble.start()
      beep.start(context.currentTime + 1)
    }`)
  await game.tick('0.9s')
  expect(sounds()).toEqual([])
  await game.tick('0.2s')
  expect(sounds()).toEqual([undefined])
})

test('a suspended context holds its sounds back', async () => {
  const { took } = await pressed(`${THREE_SOUND}
    function play() {
      sound.play()
      setTimeout(() => sound.context.suspend(), 100)
      setTimeout(() => sound.context.resume(), 600)
    }`)
  expect(await took()).toBeCloseTo(1700, 0)
})

test('a loop goes on until it is switched off, and then plays out', async () => {
  const { took } = await pressed(`${THREE_SOUND}
    function play() {
      sound.setLoop(true).play()
      setTimeout(() => sound.setLoop(false), 3000)
    }`)
  expect(await took()).toBeCloseTo(3600, 0)
})

test('the samples of a compressed sound fail by name', async () => {
  const { game } = await pressed(`${THREE_SOUND}; const play = () => (window.buffer = sound.buffer)`)
  expect(() => game.window.buffer.getChannelData(0)).toThrow(/the samples of .*tune\.mp3 are not modelled/)
  await expect(game.tick()).rejects.toThrow(/are not modelled[^]*allowErrors/)
  await game.close()
})

// A sound's length decides when it ends, and so what a stored run does next. A new mediabunny must not move it.
test.for([
  ['media-formats/tone.flac', 1.3],
  ['media-formats/tone.m4a', 1.3],
  ['media-formats/tone.ogg', 1.3],
  ['media-formats/tone.opus', 1.3],
  ['media-formats/tone.webm', 1.299],
  ['media-formats/clip.mp4', 1],
  ['media-formats/clip.webm', 1],
  ['audio-element/bell.wav', 0.25],
])('%s is %d s long', async ([file, seconds]) => {
  const recording = await probe(readFileSync(new URL(`../../cases/${file}`, import.meta.url)))
  expect(recording.duration).toBe(seconds)
})

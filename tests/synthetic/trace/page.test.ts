import { expect, test } from 'vitest'
import { NOTHING_RECORDED } from '../../../src/beats/trace/recording.ts'
import { tracePage } from '../../../src/reporter/trace/page.ts'

function pageWith(...notices) {
  const heading = { name: 'a run', seed: '1', fps: 60, fromSave: false, beats: ['rests'], repeat: '' }
  const results = ['boots', 'rests'].map((name, index) => {
    return { name, state: 'passed', from: 0, to: 0, bypasses: [], notices: notices[index] }
  })
  return tracePage({ ...NOTHING_RECORDED, heading, file: 'a.playthrough.js', results })
}

test('the notices of every beat are listed, as text', () => {
  expect(pageWith(['a font'], ['<b>'])).toMatch(/id="notices"[^>]*><li>a font<\/li><li>&#60;b&#62;<\/li><\/ul>/)
  expect(pageWith()).not.toContain('id="notices"')
})

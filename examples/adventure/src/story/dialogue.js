import { OPTION, THING } from '../ids.js'
import { achieve, isDone, state } from '../state.js'
import { choose, say } from '../ui/speech.js'

const WHEREABOUTS = { inWell: THING.well, withMagpie: THING.magpie }

const reply = (line) => say(line, 'caretaker')

/** Tells a story a line at a time, with the same three options between lines. Returns the last option picked. */
async function tell(lines) {
  for (const line of lines.slice(0, -1)) {
    await reply(line)
    const option = await choose([OPTION.more, OPTION.back, OPTION.bye])
    if (option !== OPTION.more) return option
  }
  await reply(lines.at(-1))
  return OPTION.more
}

async function askForKey() {
  if (!isDone('feed')) return reply('hungry')
  const option = await tell(['key1', 'key2', state.keyIs])
  if (option === OPTION.more) achieve('clue', { objectId: WHEREABOUTS[state.keyIs] })
  return option
}

export async function talkToCaretaker() {
  await reply('greeting')
  for (;;) {
    let option = await choose([OPTION.key, OPTION.comet, OPTION.bye])
    if (option === OPTION.key) option = await askForKey()
    else if (option === OPTION.comet) option = await tell(['comet1', 'comet2'])
    if (option === OPTION.bye) break
    await reply('anythingElse')
  }
  await reply('farewell')
  achieve('chat')
}

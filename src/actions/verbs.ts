import { noteGrab } from '../drivers/aim/body.ts'
import { locate } from '../drivers/locate.ts'
import type { Id, Target } from '../drivers/target.ts'
import { show } from '../text/wording.ts'
import { announce, runAction } from './action.ts'
import { paceOf } from './bindings.ts'
import { click } from './click.ts'
import { answer } from './dialogue.ts'
import { drag } from './drag/index.ts'
import { fly } from './fly/index.ts'
import { watchFront } from './front.ts'
import { isId, pick } from './inventory.ts'
import type { Player } from './player.ts'
import { react } from './react.ts'
import { throwAt } from './throw/index.ts'
import { doVerb, type Sentence } from './verb.ts'
import type { ActOptions, Player as Vocabulary } from './vocabulary.ts'
import { walk } from './walk/index.ts'
import { headFor } from './walk/straight.ts'

const ACT = ['hold', 'reach', 'until']

/** An id that is missing from a table is undefined, and would quietly make another action of this one. */
function given<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`${what} is undefined`)
  return value
}

function idOf(value: Id, what: string): Id {
  if (!isId(value)) throw new Error(`${what} is named by its id, a string or a number, not ${show(value)}`)
  return value
}

/** The `player` that a beat is given. A new verb is an entry here, and a line in vocabulary.ts. */
export function vocabularyOf(player: Player): Vocabulary {
  const { run } = player
  /** `sentence` is called inside the action, so that what it throws is a failure of that action. */
  const verb = (name: string, options: ActOptions | undefined, more: string[], sentence: () => Sentence) =>
    runAction(run, { name, options, takes: [...ACT, ...more] }, () => doVerb(player, sentence(), options))
  const plain = (name: string, target: Target | undefined, words = name): Sentence => ({
    verb: name,
    target,
    words: (label) => `${words} ${label}`,
  })

  return {
    walkTo: (target, options) => {
      const takes = ['reach', 'via', 'run', 'stop', 'until']
      return runAction(
        run,
        { name: 'walkTo', options, takes, isNoVerb: true, runsOn: options?.stop === false },
        async () => {
          const { reach = player.flier ? undefined : paceOf(run), via = [], ...pace } = options ?? {}
          if (!Array.isArray(via)) throw new Error(`\`via\` is an array of targets, not ${show(via)}`)
          const located = locate(run, given(target, 'its target'))
          announce(run, {
            type: 'walkTo',
            text: `walk to ${located.label}`,
            objectId: isId(target) ? target : undefined,
          })
          const stops = via.map((each) => locate(run, each))
          await watchFront(player, () =>
            walk(player, located, { reach, via: stops, run: pace.run, stop: pace.stop, until: pace.until }),
          )
        },
      )
    },
    headFor: (target, options) =>
      runAction(run, { name: 'headFor', options, takes: ['run', 'jump', 'backward'] }, async () => {
        const located = locate(run, given(target, 'its target'))
        announce(run, {
          type: 'headFor',
          text: `head for ${located.label}`,
          objectId: isId(target) ? target : undefined,
        })
        await headFor(player, located, options ?? {})
      }),
    flyTo: (target, options) =>
      runAction(run, { name: 'flyTo', options, takes: ['reach', 'through', 'until'], isNoVerb: true }, async () => {
        const { reach, through = false, until } = options ?? {}
        if (typeof through !== 'boolean') throw new Error(`\`through\` is true or false, not ${show(through)}`)
        const located = locate(run, given(target, 'its target'))
        const text = `fly ${through ? 'through' : 'to'} ${located.label}`
        announce(run, { type: 'flyTo', text, objectId: isId(target) ? target : undefined })
        const { flier } = player
        if (!flier)
          throw new Error(
            '`controls.move` has no keys to fly by. It needs `up` and `down`, or `pitchUp` and `pitchDown`.',
          )
        await fly(flier, located, { reach, through, until })
      }),
    use: (target, options) =>
      verb('use', options, ['with'], () => {
        const item = options && 'with' in options ? given(options.with, '`with`') : undefined
        const words = (label: string) => `use ${label}`.trim() + (item === undefined ? '' : ` with ${show(item)}`)
        return { verb: 'use', target, item, words }
      }),
    grab: (target, options) => verb('grab', options, [], () => plain('grab', given(target, 'its target'))),
    drop: () =>
      runAction(run, { name: 'drop', options: undefined, takes: [] }, async () => {
        await doVerb(player, plain('drop', undefined))
        noteGrab(run)
      }),
    throw: (options) =>
      runAction(run, { name: 'throw', options, takes: [...ACT, 'at'] }, async () => {
        if (options && 'at' in options) return throwAt(player, given(options.at, '`at`'), options)
        await doVerb(player, plain('throw', undefined), options)
        noteGrab(run)
      }),
    pour: (options) =>
      verb('pour', options, ['into'], () =>
        options && 'into' in options
          ? plain('pour', given(options.into, '`into`'), 'pour into')
          : plain('pour', undefined),
      ),
    kick: (target, options) => verb('kick', options, [], () => plain('kick', target)),
    equip: (item) =>
      runAction(run, { name: 'equip', options: undefined, takes: [] }, async () => {
        run.log.write('action', { type: 'equip', text: `equip ${show(item)}`, itemId: idOf(item, 'an item') })
        await pick(run, item)
      }),
    talkTo: (target, options) =>
      verb('talkTo', options, [], () => plain('talkTo', given(target, 'its target'), 'talk to')),
    give: (item, options) =>
      verb('give', options, ['to'], () => ({
        ...plain('give', given(options?.to, '`to`'), `give ${show(item)} to`),
        item: idOf(item, 'an item'),
      })),
    answer: (option, options) =>
      runAction(run, { name: 'answer', options, takes: [], onPage: true }, async () => {
        announce(run, { type: 'answer', text: `answer ${show(option)}`, itemId: idOf(option, 'an option') })
        await answer(run, option)
      }),
    act: (name, target, options) => verb('act', options, [], () => plain(name, target)),
    react: (policy, options) =>
      runAction(run, { name: 'react', options, takes: ['until'] }, () => react(run, policy, options?.until)),
    click: (selector, options) =>
      runAction(run, { name: 'click', options, takes: ['text'], onPage: true }, async () => {
        const text = options?.text
        announce(run, {
          type: 'click',
          text: `click ${show(selector)}${text === undefined ? '' : ` with ${show(text)}`}`,
        })
        await click(run, { selector, text })
      }),
    drag: (source, options) =>
      runAction(run, { name: 'drag', options, takes: ['to'], onPage: true }, () =>
        drag(run, given(source, 'its source'), given(options?.to, '`to`')),
      ),
    settle: (options) =>
      runAction(run, { name: 'settle', options, takes: [], isNoVerb: true, onPage: true }, async () => {
        run.log.write('action', { type: 'settle' })
      }),
  }
}

import { ITEM, ROOM, THING } from '../ids.js'
import { achieve, gain, isDone, spend, state } from '../state.js'
import { words } from '../ui/language.js'
import { say, sayText } from '../ui/speech.js'
import { enter } from '../world.js'
import { openRoof, watchComet } from './cutscenes.js'
import { talkToCaretaker } from './dialogue.js'

function take(item) {
  gain(item)
  return say('taken')
}

function combine(parts, whole, line) {
  spend(...parts)
  gain(whole)
  return say(line)
}

function winKey(where, price, line) {
  if (!isDone('clue') || state.keyIs !== where) return say('noReason')
  return combine([price], ITEM.key, line)
}

function apply(item, deed, line, speaker) {
  spend(item)
  achieve(deed, { itemId: item })
  return say(line, speaker)
}

const DOORS = {
  [THING.workshopDoor]: () => enter(ROOM.workshop, [-4, -2.8]),
  [THING.gardenDoor]: () => enter(ROOM.garden, [3, -1.6]),
  [THING.domeDoor]: () => (isDone('unlock') ? enter(ROOM.dome, [-3, 1.5]) : say('locked')),
  [THING.stairs]: () => enter(ROOM.workshop, [4, -2.8]),
}

/** A verb, what it takes (in either order), and what comes of it. */
const RULES = [
  ...Object.entries(DOORS).flatMap(([id, go]) => ['use', 'walk'].map((verb) => [verb, [Number(id)], go])),
  ...[ITEM.lens, ITEM.tube, ITEM.magnet].map((item) => [
    'take',
    [item],
    () => (state.taken.includes(item) ? say('no') : take(item)),
  ]),
  ['talk', [THING.caretaker], talkToCaretaker],
  ['give', [ITEM.sandwich, THING.caretaker], () => apply(ITEM.sandwich, 'feed', 'fed', 'caretaker')],
  ['give', [ITEM.coin, THING.magpie], () => winKey('withMagpie', ITEM.coin, 'traded')],
  ['use', [ITEM.fishingLine, THING.well], () => winKey('inWell', ITEM.fishingLine, 'fished')],
  ['use', [ITEM.key, THING.domeDoor], () => apply(ITEM.key, 'unlock', 'unlocked')],
  ['use', [ITEM.eyepiece, THING.telescope], () => apply(ITEM.eyepiece, 'fit', 'fitted')],
  ['use', [THING.crank], openRoof],
  ['use', [THING.telescope], watchComet],
]

/** Two carried items, what they make, and what the hero says of it. */
const RECIPES = [
  [[ITEM.lens, ITEM.tube], ITEM.eyepiece, 'madeEyepiece'],
  [[ITEM.magnet, ITEM.string], ITEM.fishingLine, 'madeLine'],
]

/** Carries out an order. It resolves when the hero is free again. */
export function obey(verb, ids) {
  const isGiven = (wanted) => wanted.length === ids.length && wanted.every((id) => ids.includes(id))
  const rule = RULES.find(([name, wanted]) => name === verb && isGiven(wanted))
  if (rule) return rule[2]()
  const recipe = RECIPES.find(([parts]) => isGiven(parts) && parts.every((part) => state.bag.includes(part)))
  if (verb === 'use' && recipe) return combine(...recipe)
  if (verb === 'look') return sayText(words.looks[ids[0]] ?? words.lines.plain)
  return verb === 'walk' ? undefined : say('no')
}

// Every item of the catalogue meets every trial, by real input. Nothing here lists the items.
import { test } from 'vitest'
import { CATALOGUE, MATERIALS } from '../../../examples/room/src/items/catalogue.js'
import { enterRoom, eventsOf } from './enter.ts'

const TRIALS = {
  shot: { tool: 'pistol', verb: 'shoot' },
  punch: { tool: 'fists', verb: 'use' },
  stab: { tool: 'knife', verb: 'use' },
  fire: { tool: 'blowtorch', verb: 'use' },
  // Cooked for so long that it bursts in the air, just short of the item.
  blast: { tool: 'grenade', verb: 'lob', from: 'firing_mark', hold: '2.85s' },
}

const press = (player, button) => player.use(button, { with: 'hand', reach: 1.6 })

async function turnTo({ game, player }, sample) {
  const [{ data }] = eventsOf(game, 'page')
  for (let page = 1; page < data.pages && !game.scene.getObjectByName(sample); page++)
    await press(player, 'page_button')
  return game.find(sample)
}

function checkContract({ check }, id, model) {
  const { parts, clips, plays = {} } = CATALOGUE[id]
  for (const part of parts) check(`${id} has the part "${part}"`, model.getObjectByName(part) !== undefined)
  for (const clip of new Set([...clips, ...Object.values(plays)])) {
    check(
      `${id} has the clip "${clip}"`,
      model.animations.some(({ name }) => name === clip),
    )
  }
}

/** Returns a function that tells whether the object has since gone, moved, or changed shape or colour. */
function watch(object) {
  function look() {
    const seen = [object.parent !== null, ...object.scale]
    object.traverse((part) => seen.push(part.material?.color.getHex()))
    return seen.join()
  }
  const [position, before] = [object.position.clone(), look()]
  return () => look() !== before || object.position.distanceTo(position) > 0.02
}

/** Whether a fresh sample was seen to react. */
async function tryOut({ game, player, check }, id, sample, trial) {
  const { tool, verb, from, hold } = TRIALS[trial]
  await press(player, 'restock_button')
  await player.equip(tool)
  if (from) await player.walkTo(from, { reach: 0.2 })

  const hasChanged = watch(game.find(sample))
  const { seq } = game.log.entries().at(-1)
  await player.act(verb, sample, { hold })
  await game.tick('0.5s')

  const hits = eventsOf(game, 'hit').filter((hit) => hit.seq > seq && hit.objectId === sample)
  const reaction = MATERIALS[CATALOGUE[id].material]?.[trial]
  check(
    `${id} meets the trial "${trial}"`,
    hits.some(({ data }) => data.trial === trial),
  )
  check(`${id} answers "${trial}" with ${reaction ?? 'nothing'}`, hasChanged() === (reaction !== undefined))
  return hasChanged()
}

test.for(Object.keys(CATALOGUE))('%s keeps its contract, and reacts to the trials', async (id) => {
  const play = await enterRoom()
  const sample = `sample_${id}`
  checkContract(play, id, await turnTo(play, sample))

  const reacted = []
  for (const trial of Object.keys(TRIALS)) reacted.push(await tryOut(play, id, sample, trial))
  play.check(`${id} reacts to at least one trial`, reacted.includes(true))
})

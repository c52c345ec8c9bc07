// prettier-ignore
export const KINDS = [
  'plain', 'pillar', 'arch', 'door', 'gate', 'window', 'arrow-slit', 'niche',
  'shelf', 'bookcase', 'banner', 'shield', 'chains', 'grate', 'fountain', 'fireplace',
  'torch', 'lantern', 'candles', 'statue', 'plaque', 'buttress', 'beams', 'pipe',
]

/**
 * The model of each wall kind, by kind. `read` gives a file's JSON, or nothing if it is not there. A model is a list of
 * boxes that stand out from the wall, each `[colour, x, bottom, width, height, depth, roll in degrees]`, and may have
 * the position of a `lamp`.
 *
 * A kind that has no file in this state gets its new one, so that the player sees no hole. Nothing tells the player,
 * which is why the tests look.
 */
export async function loadKit(state, read) {
  const kit = new Map()
  const load = async (kind) => {
    for (const tried of new Set([state, 'new'])) {
      const file = `kit/${tried}/${kind}.json`
      const model = await read(file)
      if (model) return kit.set(kind, { ...model, file, state: tried })
    }
  }
  await Promise.all(KINDS.map(load))
  return kit
}

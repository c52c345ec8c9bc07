/**
 * Every item, by id. The test table lays out whatever is listed here.
 *
 * `parts` and `clips` are the item's contract with its model in models.js: the named pieces and the animations that
 * it must have. `plays` names the clip that a trial sets off, and `holds` is how many litres of water go in.
 */
export const CATALOGUE = {
  alarm_clock: {
    material: 'metal',
    mass: 1,
    parts: ['case', 'dial', 'chimes'],
    clips: ['rattle'],
    plays: { punch: 'rattle' },
  },
  ball: { material: 'rubber', mass: 0.5, parts: ['skin', 'stripe'], clips: [], round: true },
  book: {
    material: 'paper',
    mass: 1,
    parts: ['pages', 'cover'],
    clips: ['flap'],
    plays: { punch: 'flap', shot: 'flap' },
  },
  bottle: { material: 'glass', mass: 0.6, parts: ['flask', 'cork'], clips: [] },
  bucket: { material: 'metal', mass: 1.5, parts: ['pail', 'handle', 'water'], clips: [], holds: 6 },
  chest: { material: 'wood', mass: 4, parts: ['coffer', 'lid'], clips: ['open'], plays: { punch: 'open' } },
  crate: { material: 'wood', mass: 18, parts: ['boards', 'frame'], clips: [] },
  cushion: { material: 'cloth', mass: 0.6, parts: ['pad', 'tuft'], clips: [] },
  melon: { material: 'fruit', mass: 3, parts: ['rind', 'stalk'], clips: [] },
  mug: { material: 'metal', mass: 0.4, parts: ['cup', 'handle', 'water'], clips: [], holds: 0.5 },
  tin: { material: 'metal', mass: 0.5, parts: ['can', 'label'], clips: [] },
  vase: { material: 'glass', mass: 1.5, parts: ['belly', 'neck'], clips: [] },
}

/** What each material does under each trial. A trial that is left out does nothing to it. */
export const MATERIALS = {
  cloth: { shot: 'dent', punch: 'knock', stab: 'dent', kick: 'knock', fire: 'burn', blast: 'knock' },
  fruit: { shot: 'break', punch: 'dent', stab: 'break', kick: 'break', fire: 'scorch', blast: 'break' },
  glass: { shot: 'break', punch: 'break', stab: 'knock', kick: 'break', blast: 'break' },
  metal: { shot: 'dent', punch: 'knock', stab: 'knock', kick: 'knock', fire: 'scorch', blast: 'knock' },
  paper: { shot: 'knock', punch: 'knock', stab: 'dent', kick: 'knock', fire: 'burn', blast: 'break' },
  rubber: { shot: 'knock', punch: 'knock', stab: 'dent', kick: 'knock', fire: 'scorch', blast: 'knock' },
  wood: { shot: 'dent', punch: 'knock', stab: 'dent', kick: 'break', fire: 'burn', blast: 'break' },
}

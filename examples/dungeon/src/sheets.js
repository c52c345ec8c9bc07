/** What each letter of a plan stands for. Going north, each square of a run is `step` higher, or climbs by `slope`. */
export const LEGEND = {
  H: { name: 'hall', floor: 0, ceiling: 5 },
  G: { name: 'gallery', floor: 2, ceiling: 5 },
  L: { name: 'ledge', floor: 0.75, ceiling: 5 },
  T: { name: 'steps', floor: 0.25, step: 0.25, ceiling: 5 },
  S: { name: 'stair', floor: 0, slope: 1, treads: 5, ceiling: 5 },
  R: { name: 'ramp', floor: -1.5, slope: 0.75, ceiling: 2.6 },
  P: { name: 'passage', floor: 0, ceiling: 2.6 },
  C: { name: 'crawl', floor: 0, ceiling: 1.3 },
  V: { name: 'vault', floor: -1.5, ceiling: 2.6 },
  O: { name: 'round room', floor: 0, ceiling: 4 },
}

/** Places are [column, row]. North is at the top, and a round room is five squares across. */
export const SHEETS = {
  heights: {
    // prettier-ignore
    plan: [
      'GGGGGGG.....',
      'SHHHHHL.....',
      'SHHHHHL.....',
      'HHHHHHT.....',
      'HHHHHHT.....',
      'HHHHHHHPPPP.',
      '.R........C.',
      '.R........C.',
      'VVVVV...HHHH',
      'VVVVV...HHHH',
      'VVVVV...HHHH',
    ],
    start: [3, 5],
    relics: { chalice: [3, 9], crown: [5, 0] },
  },
  curves: {
    // prettier-ignore
    plan: [
      '..OOOOO........',
      '..OOOOO........',
      '╭POOOOOPPP╮....',
      'P.OOOOO...P....',
      'P.OOOOO...P....',
      'P...P...╭HHHHH╮',
      'P...P...HHHHHHH',
      '╰PPPPPPPHHHHHHH',
      '........HHHHHHH',
      '........╰HHHHH╯',
    ],
    start: [4, 4],
    relics: { chalice: [0, 5], crown: [13, 8] },
  },
}

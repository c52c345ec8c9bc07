import { CRATES, HOOK_TOP, isWon, placeOf, PLACES, trolleyOver, type Crate, type Place, type State } from './rules.ts'

function park(state: State, place: Place): State {
  return { ...state, place, trolley: trolleyOver(place), hook: HOOK_TOP, phase: 'idle' }
}

/** Takes a crate from wherever it is. */
function without(state: State, crate: Crate): State {
  const stacks = { ...state.stacks }
  for (const place of PLACES) stacks[place] = stacks[place].filter((each) => each !== crate)
  return { ...state, stacks, carried: state.carried === crate ? null : state.carried }
}

/** The debug surface. No pose makes a state that play could not reach. */
export const debug = {
  /** Leaves the crane at rest over a place. */
  park,

  /** Puts a crate in a place's stack, at the level that its size calls for. */
  stow(state: State, crate: Crate, place: Place): State {
    const rest = without(state, crate)
    const stack = CRATES.filter((each) => each === crate || rest.stacks[place].includes(each))
    return park({ ...rest, stacks: { ...rest.stacks, [place]: stack } }, place)
  },

  /** Hangs a crate on the hook, over the place where it stood. */
  hoist(state: State, crate: Crate): State {
    const place = placeOf(state, crate)
    if (!place || state.carried) throw new Error(`The hook already carries the ${state.carried} crate.`)
    if (state.stacks[place].at(-1) !== crate) throw new Error(`The ${crate} crate is under another.`)
    return park({ ...without(state, crate), carried: crate }, place)
  },

  whereIs: (state: State, crate: Crate) => placeOf(state, crate) ?? ('hook' as const),
  /** How many crates are aboard. */
  progress: (state: State) => state.stacks.ship.length,
  isIdle: (state: State) => state.phase === 'idle',
  isWon,
}

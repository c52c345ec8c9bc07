// Move the three crates from the quay to the ship, one at a time, and never set one on a smaller.

export const PLACES = ['quay', 'truck', 'ship'] as const
/** From the bottom of a stack to its top. */
export const CRATES = ['large', 'medium', 'small'] as const
export type Place = (typeof PLACES)[number]
export type Crate = (typeof CRATES)[number]

// Lengths are whole numbers of what the crane moves in one step, so equal states are exactly equal.
export const BAY_WIDTH = 60
export const CRATE_HEIGHT = 10
export const HOOK_TOP = 50

export interface State {
  readonly stacks: Readonly<Record<Place, readonly Crate[]>>
  readonly carried: Crate | null
  /** How far along the gantry the trolley is. */
  readonly trolley: number
  /** How high the hook is. */
  readonly hook: number
  /** Where the crane is, or is bound. */
  readonly place: Place
  readonly phase: 'idle' | 'travel' | 'lower' | 'raise'
}

export const START: State = {
  stacks: { quay: CRATES, truck: [], ship: [] },
  carried: null,
  trolley: 0,
  hook: HOOK_TOP,
  place: 'quay',
  phase: 'idle',
}

export const trolleyOver = (place: Place) => PLACES.indexOf(place) * BAY_WIDTH
export const placeOf = (state: State, crate: Crate) => PLACES.find((place) => state.stacks[place].includes(crate))
export const isWon = (state: State) => state.stacks.ship.length === CRATES.length

/** Whether the crane has work at a place: a crate to lift, or a fit spot for the one that it carries. */
function canWork({ stacks, carried }: State, place: Place) {
  const top = stacks[place].at(-1)
  if (!carried) return top !== undefined
  return top === undefined || CRATES.indexOf(top) < CRATES.indexOf(carried)
}

function takeOrder(state: State, clicked: string | undefined): State {
  const place = PLACES.find((each) => each === clicked || state.stacks[each].some((crate) => crate === clicked))
  return place && canWork(state, place) && !isWon(state) ? { ...state, place, phase: 'travel' } : state
}

function travel(state: State): State {
  const way = Math.sign(trolleyOver(state.place) - state.trolley)
  return way ? { ...state, trolley: state.trolley + way } : { ...state, phase: 'lower' }
}

function lower(state: State): State {
  const { stacks, place, carried, hook } = state
  const stack = stacks[place]
  if (hook > (stack.length + (carried ? 1 : 0)) * CRATE_HEIGHT) return { ...state, hook: hook - 1 }
  return {
    ...state,
    stacks: { ...stacks, [place]: carried ? [...stack, carried] : stack.slice(0, -1) },
    carried: carried ? null : stack.at(-1)!,
    phase: 'raise',
  }
}

function raise(state: State): State {
  return state.hook < HOOK_TOP ? { ...state, hook: state.hook + 1 } : { ...state, phase: 'idle' }
}

const STEPS = { idle: takeOrder, travel, lower, raise }

export const update = (state: State, clicked: string | undefined) => STEPS[state.phase](state, clicked)

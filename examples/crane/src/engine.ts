import { PerspectiveCamera, Scene } from 'three'

export interface Stage {
  scene: Scene
  camera: PerspectiveCamera
}

export interface EngineGame<State, Debug> {
  /** Sets the stage, and returns the first state with the debug surface. `null` says that there is no surface. */
  initialize(stage: Stage): readonly [State, Debug] | Promise<readonly [State, Debug]>
  /** One fixed step. `clicked` names what was clicked since the last. */
  update(state: NoInfer<State>, clicked: string | undefined): NoInfer<State>
  /** Makes the stage show a state. */
  draw(state: NoInfer<State>, stage: Stage): void
}

export interface Engine<State, Debug> extends Stage {
  initialize(): Promise<void>
  readonly state: State
  /** Pure operations that take the state first: a pose returns the next state, and a reading anything else. */
  readonly debug: Debug
  /** Replaces the state, and draws it. */
  apply(transition: (state: State) => State): void
  /** Runs that many fixed steps, and draws the last. */
  advance(steps: number): void
  /** Gives the next step a click on the object of this name. */
  click(name: string): void
}

function describe(value: unknown) {
  if (Array.isArray(value)) return `an array of ${value.length}`
  return value === null || value === undefined ? String(value) : `a value of type ${typeof value}`
}

/** Holds a game's state, which changes only by `advance` and `apply`. It needs no page: browser.ts gives it one. */
export function createEngine<State, Debug extends object | null>(game: EngineGame<State, Debug>): Engine<State, Debug> {
  const stage = { scene: new Scene(), camera: new PerspectiveCamera() }
  let running: { state: State; debug: Debug } | undefined
  let begun = false
  let clicked: string | undefined

  function started(member: string) {
    if (!running) throw new Error(`engine.${member} was used before engine.initialize() resolved. Await it first.`)
    return running
  }

  function show(state: State) {
    game.draw(state, stage)
    return state
  }

  return {
    ...stage,
    async initialize() {
      if (begun) throw new Error('engine.initialize() was called twice.')
      begun = true
      const pair = await game.initialize(stage)
      if (!Array.isArray(pair) || pair.length !== 2) {
        throw new TypeError(
          `The game's initialize must return the pair [state, debug], or [state, null] if it has no debug surface. It returned ${describe(pair)}.`,
        )
      }
      running = { state: show(pair[0]), debug: pair[1] }
    },
    get state() {
      return started('state').state
    },
    get debug() {
      return started('debug').debug
    },
    apply(transition) {
      const current = started('apply')
      current.state = show(transition(current.state))
    },
    advance(steps) {
      const current = started('advance')
      if (!Number.isInteger(steps) || steps < 0) {
        throw new RangeError(`engine.advance takes a whole number of steps, 0 or more, not ${steps}.`)
      }
      for (let step = 0; step < steps; step++) {
        current.state = game.update(current.state, clicked)
        clicked = undefined
      }
      show(current.state)
    },
    click(name) {
      clicked = name
    },
  }
}

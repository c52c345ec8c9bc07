import seedrandom from 'seedrandom'

export interface Repertoire {
  /** The cursor stays within this much of the page. */
  area: [width: number, height: number]
  buttons: string[]
  keys: string[]
  modifiers: string[]
  wheel?: boolean
  drags?: boolean
  /** The key that ends pointer lock. */
  unlock?: string
}

/** Random steps in the form of tests/cases. */
export function randomSteps(seed: string, length: number, repertoire: Repertoire) {
  const { area, buttons, keys, modifiers, wheel, drags = true, unlock } = repertoire
  const random = seedrandom(seed)
  const below = (limit: number) => Math.floor(random() * limit)
  const pick = (choices: string[]) => choices[below(choices.length)]
  const held = new Set<string>()
  const toggle = (input: string, down: string, up: string) => {
    if (held.delete(input)) return { [up]: input }
    held.add(input)
    return { [down]: input }
  }
  const move = () => ({ moveTo: [below(area[0]), below(area[1])] })
  const click = (button: string) => [toggle(button, 'mouseDown', 'mouseUp'), toggle(button, 'mouseDown', 'mouseUp')]

  const steps: object[] = [move()]
  while (steps.length < length) {
    const roll = random()
    if (roll < 0.3) steps.push(move())
    else if (roll < 0.45) steps.push(...click(pick(buttons)))
    else if (roll < 0.6 && drags)
      steps.push(toggle(pick([...buttons, ...buttons.filter((one) => held.has(one))]), 'mouseDown', 'mouseUp'))
    else if (roll < 0.65 && modifiers.length > 0) steps.push(toggle(pick(modifiers), 'down', 'up'))
    else if (roll < 0.7 && wheel) steps.push({ wheel: (below(2) * 2 - 1) * (1 + below(300)) })
    else {
      const key = pick(keys)
      // The end of a lock puts a real cursor back, but not the protocol's. So the buttons go up, and a move follows.
      const releases = () =>
        [...new Set(buttons)].filter((button) => held.delete(button)).map((mouseUp) => ({ mouseUp }))
      steps.push(...(key === unlock ? [...releases(), { press: key }, move()] : [{ press: key }]))
    }
  }
  return steps
}

import type { Tab } from '../../tab.ts'
import type { Style } from '../style/style.ts'
import type { StyleTree } from '../style/tree.ts'
import { Animation } from './animation.ts'
import { valueAt } from './keyframes.ts'
import { EPSILON } from './timing.ts'

/** An element, or the style of a pseudo-element. */
type Subject = Element | Style

const subjectOf = ({ effect }: Animation): Subject => effect.generated ?? effect.target

/**
 * The page's animations. Values are worked out only when something reads them, and a frame looks at an animation only
 * when it has an event to give, so a spinner that nobody measures costs nothing.
 */
export class Timeline {
  /** Those that are running or have news, each with the game time of its next news. */
  readonly #awake = new Map<Animation, number>()
  /** Those that have, or will have, an effect. */
  readonly #bySubject = new WeakMap<Subject, Set<Animation>>()
  readonly #stale = new Set<Subject>()
  #outbox: [EventTarget, Event][] = []
  #due = Infinity
  #sampledAt = 0
  readonly #tab: Tab
  readonly #styles: StyleTree

  constructor(tab: Tab, styles: StyleTree) {
    this.#tab = tab
    this.#styles = styles
    styles.listeners.push({
      restyled: (style, _, before) => {
        const subject = style.pseudo ? style : style.element
        if (before !== style.own && this.#bySubject.has(subject)) this.#stale.add(subject)
      },
    })
  }

  get now(): number {
    return this.#tab.clock.now
  }

  get isDue(): boolean {
    return this.#due <= this.now + EPSILON
  }

  animationsOf(subject: Subject): Animation[] {
    return [...(this.#bySubject.get(subject) ?? [])].filter(isRelevant)
  }

  /** An animation has been started, stopped or moved. */
  touch(animation: Animation): void {
    const subject = subjectOf(animation)
    this.#bySubject.set(subject, (this.#bySubject.get(subject) ?? new Set()).add(animation))
    this.#stale.add(subject)
    this.#awake.set(animation, (this.#due = -Infinity))
  }

  /** Queues an event for this frame's rendering step. */
  send(target: EventTarget, event: Event): void {
    this.#outbox.push([target, event])
  }

  announce(animation: Animation, type: string): void {
    const times = { currentTime: animation.currentTime, timelineTime: this.now }
    this.send(animation as unknown as EventTarget, Object.assign(new this.#tab.window.Event(type), times))
  }

  /** Gives styles the values that animations have at this moment. */
  sample(): void {
    if (this.#sampledAt !== this.now) for (const animation of this.#awake.keys()) this.#stale.add(subjectOf(animation))
    this.#sampledAt = this.now
    if (this.#stale.size === 0) return
    for (const subject of this.#stale) {
      const style = 'pseudo' in subject ? subject : this.#styles.rendered(subject)
      if (style) this.#styles.animate(style, valuesOf(this.#bySubject.get(subject) ?? [], style))
    }
    this.#stale.clear()
  }

  /** Writes an animation's present values into its element's `style`. */
  commit(animation: Animation): void {
    const element = animation.effect.target as HTMLElement
    this.#styles.flush()
    const values = valuesOf([animation], this.#styles.styleOf(element))
    for (const [name, value] of values ?? []) element.style.setProperty(name, value)
  }

  /** Moves on the animations that are due, and returns the events to fire. */
  advance(): [EventTarget, Event][] {
    this.#due = Infinity
    for (const [animation, due] of this.#awake) {
      const next = due <= this.now + EPSILON ? Animation.advance(animation) : due
      this.#due = Math.min(this.#due, next)
      if (next < Infinity) this.#awake.set(animation, next)
      else this.#retire(animation)
    }
    return this.#outbox.splice(0)
  }

  #retire(animation: Animation) {
    this.#awake.delete(animation)
    const subject = subjectOf(animation)
    const all = this.#bySubject.get(subject) ?? new Set()
    const { tracks } = animation.effect
    const hides = (other: Animation) =>
      other.playState === 'finished' && [...other.effect.tracks.keys()].every((name) => tracks.has(name))
    if (!isRelevant(animation)) all.delete(animation)
    else if (animation.playState === 'finished') {
      for (const other of all) {
        if (other === animation) break
        if (!this.#awake.has(other) && hides(other)) all.delete(other)
      }
    }
    if (all.size === 0) this.#bySubject.delete(subject)
    const style = 'pseudo' in subject ? subject : this.#styles.rendered(subject)
    if (style) this.#styles.animate(style, valuesOf(all, style))
    else this.#stale.delete(subject)
  }
}

function isRelevant({ effect, playState }: Animation) {
  return playState === 'running' || playState === 'paused' || effect.moment?.progress !== undefined
}

function valuesOf(animations: Iterable<Animation>, style: Style) {
  const values = new Map<string, string>()
  for (const { effect } of animations) {
    const progress = effect.moment?.progress
    if (progress === undefined) continue
    for (const [name, stops] of effect.tracks) {
      values.set(name, valueAt(name, stops, progress, values.get(name) ?? style.valueFrom(style.own, name)))
    }
  }
  return values.size > 0 ? values : undefined
}

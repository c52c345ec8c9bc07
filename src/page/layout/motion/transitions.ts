import type { Tab } from '../../tab.ts'
import { numberOf } from '../css/lengths.ts'
import { unprefixed } from '../css/properties.ts'
import { longhandsOf } from '../css/shorthands.ts'
import { split } from '../css/syntax.ts'
import type { Style } from '../style/style.ts'
import type { StyleListener } from '../style/tree.ts'
import { Animation, type Watcher } from './animation.ts'
import { blend, canBlend } from './blending.ts'
import { Effect } from './effect.ts'
import type { Timeline } from './timeline.ts'

interface Transition {
  animation: Animation
  from: string
  to: string
  /** The value that counts as going back, which takes only as long as it took to come. */
  origin: string
}

/** The item of a list property for the nth transition or animation. A short list repeats. */
export function itemOf(style: Style, name: string, index: number): string {
  const list = split(style.valueFrom(style.own, name), ',')
  return list[index % list.length] ?? ''
}

/** Starts and cancels CSS transitions as values change. */
export function watchTransitions({ window, realm }: Tab, timeline: Timeline): StyleListener {
  const running = new WeakMap<Style, Map<string, Transition>>()

  class TransitionEvent extends window.Event {
    constructor(type: string, init: TransitionEventInit = {}) {
      super(type, init)
      const { propertyName = '', elapsedTime = 0, pseudoElement = '' } = init
      Object.assign(this, { propertyName, elapsedTime, pseudoElement })
    }
  }
  realm.expose({ TransitionEvent })

  function watcherFor({ target, timing, pseudoElement }: Effect, propertyName: string): Watcher {
    const began = timeline.now + timing.delay
    const send = (type: string, elapsed: number) => {
      const elapsedTime = Math.max(0, Math.min(elapsed, timing.duration)) / 1000
      const init = { bubbles: true, cancelable: true, propertyName, elapsedTime, pseudoElement: pseudoElement ?? '' }
      timeline.send(target, new TransitionEvent(type, init))
    }
    return (now, before) => {
      if (!now) return before!.phase === 'after' ? undefined : send('transitioncancel', timeline.now - began)
      if (!before) send('transitionrun', -timing.delay)
      if (now.phase !== 'before' && (!before || before.phase === 'before')) send('transitionstart', -timing.delay)
      if (now.phase === 'after') send('transitionend', timing.duration)
    }
  }

  function change(style: Style, name: string, before: string) {
    const to = style.valueFrom(style.own, name)
    const known = running.get(style)?.get(name)
    const progress = known?.animation.effect.moment?.progress
    const old = progress === undefined ? undefined : known
    if (old?.to === to) return
    old?.animation.cancel()
    const from = old ? blend(name, old.from, old.to, progress!) : before
    const index = split(style.get('transition-property'), ',')
      .map(unprefixed)
      .findLastIndex((listed) => listed === 'all' || listed === name || longhandsOf(listed)?.includes(name))
    if (index < 0 || !canBlend(name, from, to)) return
    const share = old?.origin === to ? Math.min(1, Math.abs(progress!)) : 1
    const duration = Math.max(0, numberOf(itemOf(style, 'transition-duration', index)) ?? 0) * share
    const delay = numberOf(itemOf(style, 'transition-delay', index)) ?? 0
    if (duration + delay <= 0) return

    const stops = [from, to].map((value, offset) => ({ offset, value, easing: 'linear' }))
    const timing = { duration, delay, fill: 'backwards', easing: itemOf(style, 'transition-timing-function', index) }
    const effect = new Effect(style.element, new Map([[name, stops]]), timing, style.pseudo ? style : undefined)
    const animation = Object.assign(new Animation(effect, timeline, watcherFor(effect, name)), {
      transitionProperty: name,
    })
    const transition = { animation, from, to, origin: share < 1 ? old!.to : from }
    running.set(style, (running.get(style) ?? new Map()).set(name, transition))
    animation.play()
  }

  function dropped(style: Style) {
    for (const { animation } of running.get(style)?.values() ?? [])
      if (animation.playState !== 'finished') animation.cancel()
    running.delete(style)
  }

  return {
    dropped,
    restyled(style, names, before) {
      const { own } = style
      if (
        !before ||
        before === own ||
        !(own.has('transition-duration') || own.has('transition-delay') || running.has(style))
      )
        return
      if (
        own.get('display') === 'none' ||
        before.get('display') === 'none' ||
        own.get('transition-property') === 'none'
      ) {
        return dropped(style)
      }
      for (const name of names.toSorted()) change(style, name, style.valueFrom(before, name))
    },
  }
}

import type { Tab } from '../../tab.ts'
import { numberOf } from '../css/lengths.ts'
import { split } from '../css/syntax.ts'
import type { Style } from '../style/style.ts'
import type { StyleListener, StyleTree } from '../style/tree.ts'
import { Animation, type Watcher } from './animation.ts'
import { Effect } from './effect.ts'
import { tracksOfRule } from './keyframes.ts'
import type { Timeline } from './timeline.ts'
import { activeDurationOf, type Timing } from './timing.ts'
import { itemOf } from './transitions.ts'

function timingOf(style: Style, index: number): Partial<Timing> {
  const item = (name: string) => itemOf(style, `animation-${name}`, index)
  const count = item('iteration-count')
  return {
    duration: Math.max(0, numberOf(item('duration')) ?? 0),
    delay: numberOf(item('delay')) ?? 0,
    iterations: count === 'infinite' ? Infinity : Math.max(0, numberOf(count) ?? 1),
    direction: item('direction'),
    fill: item('fill-mode'),
  }
}

/** Starts and cancels CSS animations as `animation-name` changes. */
export function watchAnimations({ window, document }: Tab, timeline: Timeline, styles: StyleTree): StyleListener {
  const named = new WeakMap<Style, Map<string, Animation>>()

  function watcherFor(effect: Effect, animationName: string): Watcher {
    const began = timeline.now
    const send = (type: string, elapsed: number) => {
      const elapsedTime = Math.max(0, elapsed) / 1000
      const init = {
        bubbles: true,
        cancelable: true,
        animationName,
        elapsedTime,
        pseudoElement: effect.pseudoElement ?? '',
      }
      timeline.send(effect.target, new window.AnimationEvent(type, init))
    }
    return (now, before) => {
      const { timing } = effect
      if (!now)
        return before!.phase === 'after' ? undefined : send('animationcancel', timeline.now - began - timing.delay)
      if (now.phase === 'before') return
      if (before?.phase !== 'active') send('animationstart', -timing.delay)
      else if (now.phase === 'active') send('animationiteration', now.iteration * timing.duration)
      if (now.phase === 'after') send('animationend', activeDurationOf(timing))
    }
  }

  function update(style: Style) {
    const { element, own } = style
    const old = named.get(style)
    const current = new Map<string, Animation>()
    const names =
      own.get('display') === 'none' ? [] : split(style.valueFrom(own, 'animation-name').replace(/["']/g, ''), ',')
    for (const [index, name] of names.entries()) {
      const scopes = [element.getRootNode() as ShadowRoot, document]
      const rule = scopes.map((scope) => styles.rules.of(scope).keyframes.get(name)).find(Boolean)
      if (!rule || current.has(name)) continue
      let animation = old?.get(name)
      if (animation) animation.effect.updateTiming(timingOf(style, index))
      else {
        const tracks = tracksOfRule(rule, style, itemOf(style, 'animation-timing-function', index))
        const effect = new Effect(element, tracks, timingOf(style, index), style.pseudo ? style : undefined)
        animation = Object.assign(new Animation(effect, timeline, watcherFor(effect, name)), { animationName: name })
        animation.play()
      }
      if (itemOf(style, 'animation-play-state', index) === 'paused') animation.pause()
      else if (animation.playState === 'paused') animation.play()
      current.set(name, animation)
    }
    for (const [name, animation] of old ?? []) if (!current.has(name)) animation.cancel()
    named.set(style, current)
  }

  return {
    restyled(style, names, before) {
      if (before === style.own || !(style.own.has('animation-name') || named.has(style))) return
      if (names.some((name) => name === 'display' || name.startsWith('animation'))) update(style)
    },
    dropped(style) {
      for (const animation of named.get(style)?.values() ?? []) animation.cancel()
      named.delete(style)
    },
  }
}

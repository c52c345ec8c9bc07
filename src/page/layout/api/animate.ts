import type { Tab } from '../../tab.ts'
import type { Engine } from '../engine.ts'
import { Animation } from '../motion/animation.ts'
import { Effect } from '../motion/effect.ts'
import { tracksOfScript } from '../motion/keyframes.ts'
import type { Timing } from '../motion/timing.ts'
import { outer } from '../style/contents.ts'

type Options = number | (Partial<Timing> & { id?: string })

/** The Web Animations API. */
export function installAnimate({ window, document, realm, patch }: Tab, { timeline, styles }: Engine): void {
  class KeyframeEffect extends Effect {
    constructor(target: Element, keyframes: object | null, options: Options = {}) {
      styles.flush()
      const timing = typeof options === 'object' ? options : { duration: options }
      super(outer(target), tracksOfScript(keyframes, styles.rendered(target)), timing)
    }
  }

  class PageAnimation extends Animation {
    constructor(effect: Effect) {
      super(effect, timeline)
    }

    static override [Symbol.hasInstance](value: unknown) {
      return value instanceof Animation
    }
  }

  function animationsIn(element: Element, subtree: boolean): Animation[] {
    styles.flush()
    if (!subtree) return timeline.animationsOf(element)
    return [element, ...element.querySelectorAll('*')].flatMap((each) => {
      const style = styles.rendered(each)
      return [each, style?.before, style?.after].flatMap((subject) => (subject ? timeline.animationsOf(subject) : []))
    })
  }

  realm.expose({ Animation: PageAnimation, KeyframeEffect })
  patch(window.Element.prototype, {
    animate(keyframes: object | null, options?: Options) {
      const animation = new PageAnimation(new KeyframeEffect(this, keyframes, options))
      animation.id = (typeof options === 'object' && options.id) || ''
      animation.play()
      return animation
    },
    getAnimations(options?: { subtree?: boolean }) {
      return animationsIn(outer(this), Boolean(options?.subtree))
    },
  })
  patch(document, {
    getAnimations: () => animationsIn(document.documentElement, true),
    timeline: {
      get currentTime() {
        return timeline.now
      },
    },
  })
}

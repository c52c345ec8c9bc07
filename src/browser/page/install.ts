import { installFrames } from '../../page/clock/frames.ts'
import { Throttle } from '../../page/clock/throttle.ts'
import { installOffline } from '../../page/loads/offline.ts'
import { installAnimations } from './animations.ts'
import { installWebAudio } from './audio.ts'
import { Changes } from './changes.ts'
import { watchErrors } from './errors.ts'
import type { Frame } from './frame.ts'
import { installGl } from './gl/index.ts'
import { installInput } from './input/index.ts'
import { watchListeners } from './listeners.ts'
import { Arrivals } from './loads/arrivals.ts'
import { installElementLoads } from './loads/elements.ts'
import { installFetch, installXhr } from './loads/requests.ts'
import { installWork } from './loads/work.ts'
import { installMedia } from './media.ts'
import { installScope } from './scope.ts'

export type Parts = ReturnType<typeof install>

/** Takes over a window in which nothing of the game's has run yet. */
export function install(frame: Frame, isWatched: boolean) {
  const { window, document, realm, clock, faults, loads, failures, options } = frame
  const throttle = new Throttle(clock)
  const arrivals = new Arrivals()
  watchErrors(frame)
  installFetch(frame, arrivals)
  installXhr(frame, arrivals)
  installElementLoads(frame, installMedia(frame))
  installWebAudio(frame, arrivals)
  installWork(frame)
  const fire = async (target: EventTarget, event: Event) => target.dispatchEvent(event)
  installOffline({ realm, window, loads, events: { fire }, baseUrl: () => document.baseURI }, { failures })

  const renders = installGl(frame)
  return {
    ...installScope(frame, throttle),
    arrivals,
    renders,
    frames: installFrames(realm, clock, faults, options.fps),
    animate: installAnimations(frame),
    input: installInput(frame, isWatched),
    changes: new Changes(frame, renders.contexts, throttle),
    listeners: watchListeners(frame),
  }
}

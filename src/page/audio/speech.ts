import type { Task } from '../clock/clock.ts'
import type { Tab } from '../tab.ts'

/** About 180 words a minute. */
const MS_PER_CHARACTER = 60

/** `speechSynthesis`. It lists no voices and says nothing, but each utterance starts and ends, on game time. */
export function installSpeech({ window, realm, clock, events }: Tab): void {
  class SpeechSynthesisUtterance extends window.EventTarget {
    text: string
    lang = ''
    voice = null
    volume = 1
    rate = 1
    pitch = 1

    constructor(text = '') {
      super()
      this.text = String(text)
    }
  }

  const queue: SpeechSynthesisUtterance[] = []
  let task: Task | undefined
  const tell = (utterance: EventTarget, type: string, details = {}) =>
    events.fireNow(utterance, Object.assign(new window.Event(type), { utterance, ...details }))

  function sayNext() {
    const [utterance] = queue
    if (!utterance || task) return
    task = clock.after(0, 'speech', () => {
      task = clock.after((String(utterance.text).length * MS_PER_CHARACTER) / (utterance.rate || 1), 'speech', () => {
        task = undefined
        queue.shift()
        tell(utterance, 'end')
        sayNext()
      })
      tell(utterance, 'start')
    })
  }

  class SpeechSynthesis extends window.EventTarget {
    readonly paused = false
    onvoiceschanged = null

    get speaking() {
      return queue.length > 0
    }
    get pending() {
      return queue.length > 1
    }
    getVoices() {
      return []
    }
    speak(utterance: SpeechSynthesisUtterance) {
      if (!(utterance instanceof SpeechSynthesisUtterance))
        throw new TypeError("speak: parameter 1 is not of type 'SpeechSynthesisUtterance'.")
      queue.push(utterance)
      sayNext()
    }
    cancel() {
      clock.cancel(task)
      task = undefined
      for (const [index, utterance] of queue.splice(0).entries()) {
        clock.after(0, 'speech', () => tell(utterance, 'error', { error: index === 0 ? 'interrupted' : 'canceled' }))
      }
    }
    pause() {}
    resume() {}
  }

  realm.expose({ SpeechSynthesis, SpeechSynthesisUtterance, speechSynthesis: new SpeechSynthesis() })
}

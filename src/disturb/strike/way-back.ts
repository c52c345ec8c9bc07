import { remark } from '../../actions/action.ts'
import { textOf } from '../../actions/click.ts'
import { isCaptured } from '../../drivers/aim/lock-grip.ts'
import { barePixel, nameOfElement, type Pixel } from '../../drivers/aim/view.ts'
import { press } from '../../drivers/devices.ts'
import { hudOf } from '../../drivers/hud.ts'
import type { Run } from '../../drivers/run.ts'
import { awaitHook } from '../../drivers/waits.ts'
import { isCanvasCovered } from '../../health/canvas.ts'
import { clickOn, pointOn } from './clicks.ts'
import { BUTTONS, type Entrance } from './entrance.ts'

const PAUSED = /\bpaus|\bresum|\bunpause/i
/** A story may say this too, so it counts only if it comes up at once. */
const INVITATION = /\b(click|tap)\b.* to (continue|play|go on)\b/i
const RESUME = /\b(resume|unpause|continue|back to (the )?game)\b/i
/** How long a game has to answer one try, and to clear its screen after the last. */
const ANSWER = '500ms'
const FADE = '3s'

/** What the page shows. */
interface Screen {
  isCovered: boolean
  lines: Set<string>
  /** Of the buttons that started the game. */
  clickable: Set<Element>
}

/** Gets the player back into a game that has paused itself. */
export class WayBack {
  /** Whether the player has done anything to get back. */
  hasTried = false
  readonly #run: Run
  readonly #entrance: Entrance
  readonly #resume: (() => unknown) | undefined
  readonly #cursor: Pixel
  readonly #wasLooping: boolean
  #wasCaptured: boolean
  readonly #before: Screen

  /** Make it just before the disturbance, so that it can tell what has changed. */
  constructor(run: Run, entrance: Entrance, resume: (() => unknown) | undefined, isLooping: boolean) {
    this.#run = run
    this.#entrance = entrance
    this.#resume = resume
    this.#cursor = { ...run.hands.cursor }
    this.#wasLooping = isLooping
    this.#wasCaptured = isCaptured(run)
    this.#before = this.look()
  }

  look(): Screen {
    const run = this.#run
    return {
      isCovered: this.#isCovered(),
      lines: new Set(hudOf(run.page).map(({ text }) => withoutFigures(text))),
      clickable: new Set(this.#entrance.buttons.filter((button) => pointOn(run, button))),
    }
  }

  /** A game pauses at once. What it brings up later, such as the end of a level, is for the walkthrough to deal with. */
  acceptChangesSince(early: Screen): void {
    const [before, late] = [this.#before, this.look()]
    const lines = [...late.lines].filter((line) => !early.lines.has(line))
    if (lines.some((line) => PAUSED.test(line))) return
    for (const line of lines) before.lines.add(line)
    for (const button of late.clickable) if (!early.clickable.has(button)) before.clickable.add(button)
    if (!late.isCovered || early.isCovered) return
    before.isCovered = true
    this.#wasCaptured = false
  }

  /** What shows that the player is out of the game, as a clause. */
  get sign(): string | undefined {
    const [run, before] = [this.#run, this.#before]
    if (this.#hasLostMouse()) return 'the game has not captured the mouse again'
    if (this.#saysPaused()) return 'the page says that the game is paused'
    if (!before.isCovered && this.#isCovered()) return 'a screen has come up over the canvas'
    if (this.#reappeared().length > 0) return 'the menu has come up again'
    if (this.#wasLooping && run.frame - run.lastLiveFrame > 1) return 'the game asks for no frames'
    return undefined
  }

  /** Whether the page has come to say anything new. */
  get hasNews(): boolean {
    return this.#newLines().length > 0
  }

  async take(): Promise<void> {
    const run = this.#run
    const cursor = this.#cursor
    const wasOut = this.sign !== undefined
    for (const attempt of this.#attempts()) {
      this.hasTried = true
      await attempt()
      if (await run.until(() => wasOut && !this.sign, { atMost: ANSWER })) break
      // With no sign to go by, a second try might pause the game again.
      if (!wasOut) break
    }
    if (this.hasTried) await run.until(() => !this.sign, { atMost: FADE })
    const { x, y } = run.hands.cursor
    if (isCaptured(run) || (x === cursor.x && y === cursor.y)) return
    run.hands.moveTo(cursor.x, cursor.y)
    await run.step()
  }

  /** The ways back, the likeliest first. Each is looked for only once the one before has failed. */
  *#attempts(): Generator<() => Promise<unknown>> {
    const [run, resume, entrance] = [this.#run, this.#resume, this.#entrance]
    if (resume) {
      yield async () => {
        remark(run, 'get back into the game, by `resume`')
        await awaitHook(run, '`resume`', resume, '60s')
        // What it has only queued.
        await run.step()
      }
      if (this.#hasLostMouse()) yield* this.#clickCanvas()
      return
    }
    yield* this.#click(this.#newLines().findLast(({ text }) => RESUME.test(text))?.element)
    const [first] = entrance.buttons
    yield* this.#click(this.#reappeared()[0])
    if (this.#hasLostMouse() || this.#saysPaused() || (this.sign && this.#isCovered())) yield* this.#clickCanvas()
    if (this.sign && this.#before.clickable.has(first)) yield* this.#click(first)
    const { key } = entrance
    if (key !== undefined && this.#hasLostMouse())
      yield () => {
        remark(run, `get back into the game, by ${key}`)
        return press(run, key)
      }
  }

  *#click(line: Element | undefined) {
    const run = this.#run
    // A line of text may have several buttons in it.
    const element = [...(line?.querySelectorAll(BUTTONS) ?? [])].find((one) => RESUME.test(textOf(one))) ?? line
    const point = element && pointOn(run, element)
    if (point) yield () => clickOn(run, point, `get back into the game, by a click on ${nameOfElement(element)}`)
  }

  /** On the canvas, or on what covers it. A button on that is left alone, since it may be "Quit". */
  *#clickCanvas() {
    const run = this.#run
    const { layout, renders } = run.page
    if (!renders.view) return
    const at = ({ x, y }: Pixel) => layout.elementAt(x, y)
    const point = barePixel(run, (pixel) => !at(pixel)?.closest(BUTTONS))
    if (point)
      yield () =>
        clickOn(run, point, `get back into the game, by a click on ${nameOfElement(at(point) ?? renders.view!.canvas)}`)
  }

  #hasLostMouse(): boolean {
    return this.#wasCaptured && !isCaptured(this.#run)
  }

  #saysPaused(): boolean {
    return this.#newLines().some(({ text }) => PAUSED.test(text) || INVITATION.test(text))
  }

  #isCovered(): boolean {
    return this.#run.page.renders.view !== undefined && isCanvasCovered(this.#run)
  }

  #newLines() {
    return hudOf(this.#run.page).filter(({ text }) => !this.#before.lines.has(withoutFigures(text)))
  }

  /** What started the game, and had gone, and can be clicked again. */
  #reappeared(): Element[] {
    return this.#entrance.buttons.filter((button) => !this.#before.clickable.has(button) && pointOn(this.#run, button))
  }
}

/** Scores and timers run on regardless. */
const withoutFigures = (text: string) => text.replaceAll(/[\d.:,-]+/g, '')

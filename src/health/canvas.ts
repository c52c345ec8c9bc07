// What several checks ask about the canvas and the page around it.

import { canvasBox, isClear, nameOfElement } from '../drivers/aim/view.ts'
import { hudOf } from '../drivers/hud.ts'
import type { Run } from '../drivers/run.ts'
import { oneLine } from '../text/wording.ts'

/** Why the game's canvas does not show, as a clause. Nothing if it does, or if its picture is copied to another. */
export function whyCanvasIsUnseen({ page }: Run): string | undefined {
  const { canvas } = page.renders.view!
  const { width, height } = canvas
  if (!(width > 1 && height > 1)) return `the canvas has no size: it is ${width} by ${height} pixels`
  const element = page.renders.displayOf(canvas)
  if (!element) return undefined
  const name = oneLine(`the canvas${element.id || element.className ? `, ${nameOfElement(element)},` : ''}`)
  const hidden = page.layout.whyHidden(element)
  if (hidden) return `${name} is ${oneLine(hidden)}`
  const box = page.layout.boxOf(element)
  if (box && !(box.width > 1 && box.height > 1))
    return `${name} has no size: it is laid out at ${box.width} by ${box.height} pixels`
  const outside = page.layout.whyOutOfView(element)
  return outside && `${name} is ${oneLine(outside)}`
}

/** Shares of the canvas, across and down. */
const SAMPLES = [0.2, 0.5, 0.8]

/** Whether a menu or an end screen lies over most of the canvas. */
export function isCanvasCovered(run: Run): boolean {
  const { layout, window } = run.page
  const { x, y, width, height } = canvasBox(run)
  function isPaintedOver(across: number, down: number) {
    let element = layout.elementAt(x + across * width, y + down * height)
    for (; element && !element.contains(run.view.canvas); element = element.parentElement) {
      if (layout.isShown(element) && !isClear(window.getComputedStyle(element).backgroundColor)) return true
    }
    return false
  }
  const covered = SAMPLES.flatMap((down) => SAMPLES.filter((across) => isPaintedOver(across, down)))
  return covered.length > SAMPLES.length ** 2 / 2
}

/**
 * Makes the test of whether the page has since come to say something new, as a game does when it is won or lost.
 * Figures do not count, since scores and timers run on regardless.
 */
export function watchForNews({ page }: Run): () => boolean {
  const wordsShown = () => hudOf(page).flatMap(({ text }) => text.match(/\p{L}+/gu) ?? [])
  const known = new Set(wordsShown())
  return () => wordsShown().some((word) => !known.has(word))
}

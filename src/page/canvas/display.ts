/** The method by which a canvas gives the element that a player sees it in. See `Renders.displayOf`. */
export const DISPLAY = Symbol('display')
/** The method by which a canvas is told that its picture has been copied, to be shown somewhere else. */
export const NOTE_COPY = Symbol('note a copy')

export interface Displayed {
  [DISPLAY](): HTMLCanvasElement | undefined
  [NOTE_COPY](): void
}

export interface Box {
  x: number
  y: number
  width: number
  height: number
}

export type KeyboardLayout = 'qwerty' | 'azerty'

/** What a page is opened with. Every default has been filled in. */
export interface PageOptions {
  /** The document's URL, on `ORIGIN`. */
  url: URL
  /** The path of the page that the run began on, if the game has navigated since. */
  firstPage?: string
  /** A build on disk, served as written at the URL path `mount`, which ends in a slash. */
  folder?: { dir: string; mount: string }
  /** Whether the game is mounted by `start`, and so runs in the test's realm. */
  isMounted?: boolean
  seed: string
  fps: number
  /** What `Date.now()` gives when the page's clock is at 0. */
  epoch: number
  /** The page keeps this up to date when its window is resized. */
  viewport: { width: number; height: number }
  /** Whether it is on a phone: a touch screen, and no mouse. */
  touch?: boolean
  pixelRatio: number
  keyboardLayout: KeyboardLayout
  /** The network is slow, and the files that are asked for together arrive in this order. */
  lateFiles?: 'reversed' | 'shuffled'
  locale: string
  storage: {
    local: Record<string, string>
    session: Record<string, string>
    /** Pages that are given the same object share their IndexedDB databases. */
    databases?: object
  }
  routes: Record<string, (request: Request) => Response | Promise<Response>>
  imports: Record<string, string>
  layout: Record<string, Box>
  /** Whether reading back from the GPU gives zeros, and not an error. */
  readPixels?: 'blank'
  /** A sound has begun. `file` is the URL path that it was loaded from, if any. */
  onSound(sound: { file?: string }): void
}

import { hudOf } from '../drivers/hud.ts'
import type { LogEvent } from '../drivers/log.ts'
import type { Run } from '../drivers/run.ts'
import { awaitHook, waitOrFail } from '../drivers/waits.ts'
import { sourceOf } from '../text/wording.ts'

const CAP = '60s'
/** A script that is still waiting after the page has been drawn for this long is taken to wait for the player. */
const PATIENCE = '1s'

/** From an empty page to a game that is ready: the page or `start`, its loads, `handle`, `events`, `ready`. */
export async function startGame(run: Run, navigate: (url: URL) => Promise<void>): Promise<void> {
  const { start, handle, events, ready } = run.definition
  const { game, page } = run
  if (start) run.handle = await awaitHook(run, '`start`', () => start(containerIn(run.page.document)), CAP)
  else await loadPage(run)
  await run.page.landLoads()
  if (!run.isInHurry) await awaitLateFiles(run)
  run.judgeFaults()
  // A page that sends the player on to another is not the game. The other has its own start.
  if (run.page !== page) return
  if (page.navigation) return navigate(page.navigation)
  if (handle) run.handle = await awaitHook(run, '`handle`', () => handle(game), CAP)
  const emit = (event: LogEvent) => {
    if (run.page === page) run.log.write('event', event)
  }
  if (events) await awaitHook(run, '`events`', () => events(game, emit), CAP)
  if (ready)
    await waitOrFail(
      run,
      () => run.ask('`ready`', () => ready(game)),
      CAP,
      () => `\`ready\` never held: ${sourceOf(ready)}`,
    )
  else
    await waitOrFail(
      run,
      () => run.page.renders.view ?? (isEarly(run) && invitesClick(run)),
      CAP,
      () => whyBlank(run),
    )
  run.judgeFaults()
  run.markReady()
}

/** Whether the player is to begin although a slow network has not brought all the files. */
const isEarly = (run: Run) => run.isInHurry && run.page.lateFiles > 0

/** A menu can be used before the first scene is drawn. */
function invitesClick({ page }: Run): boolean {
  const buttons = [...page.document.querySelectorAll('button, [role="button"], [onclick]')]
  if (buttons.some((button) => 'point' in page.layout.clickable(button))) return true
  return hudOf(page).some(({ text }) => /\b(play|start|begin|click)\b/i.test(text))
}

async function awaitLateFiles(run: Run) {
  if (run.page.lateFiles === 0) return
  while (run.page.lateFiles > 0) {
    await run.step()
    await run.page.landLoads()
  }
  // What has just come is placed by the next render.
  await run.step()
}

function containerIn(document: Document): HTMLElement {
  // Without a doctype, the page would be laid out in quirks mode.
  if (!document.doctype) document.prepend(document.implementation.createDocumentType('html', '', ''))
  const container = document.createElement('div')
  container.style.cssText = 'position: relative; width: 100vw; height: 100vh'
  document.body.style.margin = '0'
  return document.body.appendChild(container)
}

export async function loadPage(run: Run): Promise<void> {
  const { page } = run
  let outcome: { error?: unknown } | undefined
  page.loadDocument().then(
    () => (outcome = {}),
    (error: unknown) => (outcome = { error }),
  )
  const last = run.frame + run.ticksIn(CAP)
  for (let drawn = 0; run.page === page; await run.step()) {
    await page.landLoads()
    if (outcome && 'error' in outcome) throw outcome.error
    run.judgeFaults()
    if (page.renders.view) drawn++
    if (
      outcome ||
      isEarly(run) ||
      (page.hasLoaded && (!page.wantsTick || drawn > run.ticksIn(PATIENCE) || run.frame >= last))
    )
      return
    if (run.frame >= last) throw new Error(`the page had not loaded after ${CAP} of game time`)
  }
}

function whyBlank({ page: { renders, wantsFrame } }: Run): string {
  const { renderers, scenes } = renders.seen
  if (renders.passes.length > 0)
    return 'the scene is drawn only into a render target, and no pass puts that on the screen.'
  const made = `three made ${renderers} renderer${renderers === 1 ? '' : 's'} and ${scenes} scene${scenes === 1 ? '' : 's'}`
  const loop = wantsFrame ? 'the game asks for frames' : 'the game asks for no frames'
  return `no scene was rendered: ${made}, and ${loop}. If it draws only after a click, give the definition a \`ready\`.`
}

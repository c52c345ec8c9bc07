import type { Browser } from 'playwright-core'
import type { EncoderFunctions } from '../protocol.ts'
import { builtScriptAt, openTop, scriptTag } from './line.ts'

/** Opens a page that encodes a video. It is apart from the game's, so that a crash there does not take the video with it. */
export async function openEncoder(browser: Browser): Promise<EncoderFunctions> {
  const context = await browser.newContext()
  await context.route('**/*', async (route) => {
    const script = await builtScriptAt(new URL(route.request().url()).pathname)
    await route.fulfill({ contentType: script ? 'text/javascript' : 'text/html', body: script ?? scriptTag('encoder') })
  })
  const page = await context.newPage()
  const { remote } = await openTop<EncoderFunctions>(page, await context.newCDPSession(page), {})
  return { add: (jpeg, time) => remote.add(jpeg, time), finish: () => remote.finish() }
}

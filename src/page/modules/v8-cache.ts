import { setFlagsFromString } from 'node:v8'
import { saveCompiledCode } from '../../cache/code.ts'

/**
 * V8's own cache of compiled scripts holds each one's `import()` callback, and through it the whole closed game. This turns it
 * off, and returns the function that turns it on again and fills ours.
 */
export function stopV8Caching(): () => void {
  setFlagsFromString('--no-compilation-cache')
  return () => {
    // A script is saved under the flags that it was compiled with: three while the page is open, and the package before.
    saveCompiledCode()
    setFlagsFromString('--compilation-cache')
    saveCompiledCode()
  }
}

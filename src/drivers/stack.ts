/** The lines of a stack that are frames. */
export const framesOf = (stack = ''): string[] => stack.split('\n').filter((line) => /^\s+at /.test(line))

/** An error's frames. Its message, which heads its stack, may have lines that look like them. */
export function framesOfError({ stack, message }: Error): string[] {
  return typeof stack === 'string' ? framesOf(stack.replace(message, '')) : []
}

const HERE = new URL('..', import.meta.url).pathname

/** Whether a stack frame is the harness's or Node's. */
export function isOurs(frame: string): boolean {
  return (
    frame.includes(HERE) ||
    frame.includes(decodeURI(HERE)) ||
    /\bnode:|<anonymous>\)?$|node_modules\/(happy-dom|@?vitest|tinypool|vite)\//.test(frame)
  )
}

export const usersFrames = (frames: readonly string[]): string[] => frames.filter((frame) => !isOurs(frame))

/** 'file:line'. */
export function placeOfFrame(frame: string): string | undefined {
  return /(?:\(|at (?:async )?)(?:file:\/\/)?([^()]+:\d+):\d+\)?$/.exec(frame)?.[1]
}

/** A frame as a line of a failure: 'in update (src/main.js:12:3)'. */
export const inFrame = (frame: string): string => `in ${frame.trim().slice('at '.length)}`

/** How `playthrough replay` tells Vitest's workers to play in Chromium. */
export const REPLAY_VARIABLE = 'PLAYTHROUGH_REPLAY'

export interface ReplaySettings {
  isHeaded: boolean
  /** The folder for the videos. */
  videoDir?: string
  compares: boolean
}

export function replaySettings(): ReplaySettings | undefined {
  const text = process.env[REPLAY_VARIABLE]
  return text ? JSON.parse(text) : undefined
}

import { viteEntry } from './vite-entry.ts'

export const { createServer, isFileLoadingAllowed, loadConfigFromFile, mergeConfig } = (await import(
  viteEntry('index')
)) as typeof import('vite')

import type { Tab } from '../tab.ts'

/** What the page can learn of the browser and its profile: the same on every machine. */
export function installBrowser({ window, options, activation, patch }: Tab): void {
  const { locale, storage } = options
  patch(window.navigator, {
    webdriver: false,
    language: locale,
    languages: [...new Set([locale, locale.split('-')[0]])],
    platform: 'Linux x86_64',
    hardwareConcurrency: 4,
    userActivation: activation,
  })
  for (const [key, value] of Object.entries(storage.local)) window.localStorage.setItem(key, value)
  for (const [key, value] of Object.entries(storage.session)) window.sessionStorage.setItem(key, value)
}

export function contentsOf(storage: Storage): Record<string, string> {
  const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index)!)
  return Object.fromEntries(keys.map((key) => [key, storage.getItem(key)!]))
}

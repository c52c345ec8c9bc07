const FILES = {
  en: new URL('../../lang/en.json', import.meta.url),
  it: new URL('../../lang/it.json', import.meta.url),
}

/** `?lang=` if it is given, and else the page's own, so that a copy with `<html lang="it">` is the Italian edition. */
const asked = [new URLSearchParams(location.search).get('lang'), document.documentElement.lang]
const language = asked.find((tag) => Object.hasOwn(FILES, tag)) ?? 'en'
const response = await fetch(FILES[language])
if (!response.ok) throw new Error(`The language file for ${language} did not load: ${response.status}`)

export const words = await response.json()

document.documentElement.lang = language
document.title = words.title
for (const element of document.querySelectorAll('[data-say]')) element.textContent = words[element.dataset.say]

const FILES = {
  en: new URL('../../lang/en.json', import.meta.url),
  'pt-BR': new URL('../../lang/pt-BR.json', import.meta.url),
}

const language = navigator.language.toLowerCase().startsWith('pt') ? 'pt-BR' : 'en'
const response = await fetch(FILES[language])
if (!response.ok) throw new Error(`The language file for ${language} did not load: ${response.status}`)

export const words = await response.json()

/** Fills in each `{name}` of a phrase. */
export function phrase(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language))
}

/** An item that has no translation yet goes by its id. */
export const nameOf = (kind) => words.names[kind] ?? kind

document.documentElement.lang = language
document.title = words.title
for (const element of document.querySelectorAll('[data-say]')) element.textContent = words[element.dataset.say]

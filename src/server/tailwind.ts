export const TAILWIND_CDN = 'cdn.tailwindcss.com'

const IMPORTS = ['theme', 'preflight', 'utilities'].map((part) => `@import "tailwindcss/${part}.css";`).join('')

/** The sections of a config's theme, and what their variables begin with: https://tailwindcss.com/docs/theme */
const NAMESPACES = {
  colors: 'color',
  fontFamily: 'font',
  fontSize: 'text',
  spacing: 'spacing',
  screens: 'breakpoint',
  width: 'width',
  height: 'height',
  maxWidth: 'container',
  zIndex: 'z-index',
  borderRadius: 'radius',
  boxShadow: 'shadow',
  animation: 'animate',
}

/** Makes the global `tailwind`, and turns the theme that the page gives it into variables. */
const PRELUDE = `{
  const source = document.createElement('style')
  source.setAttribute('type', 'text/tailwindcss')
  source.textContent = ${JSON.stringify(IMPORTS)}
  document.head.append(source)
  const variables = (name, value) => {
    if (typeof value === 'function') return ''
    if (Array.isArray(value)) return name + ':' + (name.startsWith('--font') ? value : value[0]) + ';'
    if (typeof value !== 'object') return name + ':' + value + ';'
    const nameOf = (key) => (key === 'DEFAULT' ? name : name + '-' + key)
    return Object.entries(value ?? {}).map(([key, inner]) => variables(nameOf(key), inner)).join('')
  }
  let config = {}
  window.tailwind = {
    get config() {
      return config
    },
    set config(given) {
      config = given
      const theme = Object.entries(${JSON.stringify(NAMESPACES)}).flatMap(([section, name]) =>
        [given.theme, given.theme?.extend].map((part) => variables('--' + name, part?.[section] ?? {})))
      source.textContent = ${JSON.stringify(IMPORTS)} + '@theme {' + theme.join('') + '}'
    },
  }
}`

/** Moves the sheet that the script has just added to the end of the head, once that is whole. */
const EPILOGUE = `{
  const sheet = document.head.lastElementChild
  new MutationObserver((_, observer) => {
    if (!document.body) return
    observer.disconnect()
    document.head.append(sheet)
  }).observe(document.documentElement, { childList: true })
}`

/**
 * npm has Tailwind's script from version 4 on, and its own CDN serves version 3. That one has a global for its config,
 * and puts its rules after the page's and in no layer, so that `hidden` beats a class of the page's own.
 */
export const asTailwindCdn = (script: string): string => [PRELUDE, script, EPILOGUE].join('\n;')

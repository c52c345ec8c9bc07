export const TAILWIND_CDN = 'cdn.tailwindcss.com'

const IMPORTS = ['theme', 'preflight', 'utilities'].map((part) => `@import "tailwindcss/${part}.css";`).join('')

/**
 * npm has Tailwind's script from version 4 on, and its own CDN serves version 3. That one has a global for its config,
 * and puts its rules after the page's and in no layer, so that `hidden` beats a class of the page's own.
 */
export const asTailwindCdn = (script: string): string => `window.tailwind = { config: {} };
document.head.insertAdjacentHTML('beforeend', '<style type="text/tailwindcss">${IMPORTS}</style>');
${script}
;{
  const sheet = document.head.lastElementChild
  new MutationObserver((_, observer) => {
    if (!document.body) return
    observer.disconnect()
    document.head.append(sheet)
  }).observe(document.documentElement, { childList: true })
}`

/** Stands in for `/@vite/client`, without hot updates and their socket. */
export const clientModule = (base: string): string => `import ${JSON.stringify(`${base}@vite/env`)}
const styles = new Map()
export function updateStyle(id, css) {
  if (typeof document === 'undefined') return
  const style = styles.get(id) ?? document.createElement('style')
  styles.set(id, style)
  style.setAttribute('type', 'text/css')
  style.setAttribute('data-vite-dev-id', id)
  style.textContent = css
  if (!style.isConnected) document.head.append(style)
}
export const removeStyle = (id) => styles.get(id)?.remove()
export function injectQuery(url, query) {
  if (!/^[./]/.test(url)) return url
  const [, path, search = '', hash] = /^([^?#]*)(?:\\?([^#]*))?(.*)$/.exec(url)
  return path + '?' + query + (search && '&' + search) + hash
}
const never = () => {}
const HOOKS = ['accept', 'acceptExports', 'decline', 'dispose', 'prune', 'invalidate', 'on', 'off', 'send']
export const createHotContext = () => ({ data: {}, ...Object.fromEntries(HOOKS.map((name) => [name, never])) })
`

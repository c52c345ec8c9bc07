import type vm from 'node:vm'
import { PropertySymbol } from 'happy-dom'
import { moduleTwinOf } from '../../server/cdn.ts'
import { LoadError, shown } from '../loads/failures.ts'
import type { Network } from '../loads/network.ts'
import type { Tab } from '../tab.ts'
import type { Loader } from './loader.ts'

/** A script whose text is on its way. */
export interface Script {
  /** `now`: inline and classic. `blocking`: the parser waits. `deferred`: after parsing. `async`: when it lands. */
  timing: 'now' | 'blocking' | 'deferred' | 'async'
  /** Lands as a load, unless the timing is `now`. */
  ready: Promise<unknown>
  run(): void
}

export interface ScriptElements {
  /** Begins to fetch the element's script, if it has one that has not begun. */
  prepare(element: HTMLScriptElement): Script | undefined
  /** The same for an element of the markup, which the parser may wait for. `line` is where its text begins. */
  prepareParsed(element: HTMLScriptElement, line?: number): Script | undefined
  /** Modules that have begun to run, and may be waiting at their top level. */
  readonly running: Promise<unknown>[]
}

const CLASSIC = /^(|(text|application)\/(x-)?(java|ecma)script|text\/(javascript1\.[0-5]|jscript|livescript))$/
const DURING = 'a script'

/** Gives the scripts whose `async` has been set to false. One that a script adds is otherwise async. */
function watchAsyncSetter({ window, patch }: Tab): WeakSet<Element> {
  const inOrder = new WeakSet<Element>()
  patch(window.HTMLScriptElement.prototype, {
    get async(): boolean {
      return this.hasAttribute('async')
    },
    set async(value: boolean) {
      this.toggleAttribute('async', Boolean(value))
      inOrder.add(this)
    },
  })
  return inOrder
}

export function createScriptElements(tab: Tab, network: Network, loader: Loader): ScriptElements {
  const { window, document, loads, events, faults } = tab
  const started = new WeakSet<Element>()
  const parsed = new WeakSet<Element>()
  const inOrder = watchAsyncSetter(tab)
  const running: Promise<unknown>[] = []
  const fire = (element: Element, type: string) => events.fireNow(element, new window.Event(type))

  function runClassic(element: HTMLScriptElement, url: string, code: string, line?: number) {
    const outer = document.currentScript
    Reflect.set(document, PropertySymbol.currentScript, element)
    const isInline = !element.hasAttribute('src')
    faults.guard(DURING, () => (isInline ? loader.runInline(url, code, line) : loader.runClassic(url, code)))
    Reflect.set(document, PropertySymbol.currentScript, outer)
  }

  /** Tracks the work, and gives the script that hands its result to `use`. */
  function landing<T>(
    element: HTMLScriptElement,
    timing: Script['timing'],
    work: Promise<T>,
    use: (value: T) => void,
  ): Script {
    let act: () => void
    // The others run in order, which a slow network must not change.
    const mayOvertake = timing === 'async' || !(parsed.has(element) || inOrder.has(element))
    const file = mayOvertake ? { url: element.src, delaysLoad: true } : undefined
    const ready = loads.track(`the script ${shown(element.src || document.URL)}`, work, file).then(
      (value) => {
        act = () => {
          use(value)
          if (element.hasAttribute('src')) fire(element, 'load')
        }
      },
      (error: unknown) => {
        act = () => {
          if (!(error instanceof LoadError)) return faults.report(error, DURING)
          const isAwaited =
            (timing !== 'async' && parsed.has(element)) ||
            !element.hasAttribute('src') ||
            events.isHeard(element, 'load')
          if (error.why.url) network.failures.report(error, 'script', { isAwaited })
          fire(element, 'error')
        }
      },
    )
    return { timing, ready, run: () => act() }
  }

  async function classicAt(element: HTMLScriptElement, url: string): Promise<() => void> {
    try {
      const text = await loader.textAt(url, element.getAttribute('charset') ?? undefined)
      return () => runClassic(element, url, text)
    } catch (error) {
      const twin = moduleTwinOf(new URL(url))
      if (!twin) throw error
      const module = await loader
        .prepare(twin)
        .catch((other: unknown) => Promise.reject(other instanceof LoadError ? error : other))
      return () => {
        evaluate(module)
        if (module.status === 'evaluated') Object.assign((window.THREE ??= {}), module.namespace)
      }
    }
  }

  function evaluate(module: vm.Module) {
    running.push(module.evaluate().catch((error: unknown) => faults.report(error, DURING)))
  }

  function prepare(element: HTMLScriptElement, line?: number): Script | undefined {
    const source = element.getAttribute('src')
    const code = element.textContent
    const type = (element.getAttribute('type') ?? '').trim().toLowerCase()
    const isClassic = CLASSIC.test(type)
    if (started.has(element) || (source === null && !code) || !(isClassic || /^(module|importmap)$/.test(type))) return
    started.add(element)
    if (isClassic && element.hasAttribute('nomodule')) return

    const isAsync = element.hasAttribute('async')
    const base = document.baseURI
    if (source === null) {
      if (type === 'module')
        return landing(element, isAsync ? 'async' : 'deferred', loader.prepareInline(base, code, line), evaluate)
      const addMap = () => faults.guard('an import map', () => (loader.map = loader.map.with(code, base)))
      return {
        timing: 'now',
        ready: Promise.resolve(),
        run: isClassic ? () => runClassic(element, base, code, line) : addMap,
      }
    }
    if (!source || type === 'importmap' || !URL.canParse(source, base)) {
      return landing(
        element,
        'async',
        Promise.reject(new LoadError(source, { reason: 'it is not a script’s URL' })),
        () => {},
      )
    }
    const url = new URL(source, base).href
    if (!isClassic)
      return landing(
        element,
        isAsync ? 'async' : 'deferred',
        loader.prepare(loader.map.packageFor(url) ?? url),
        evaluate,
      )
    const timing = isAsync ? 'async' : element.hasAttribute('defer') ? 'deferred' : 'blocking'
    return landing(element, timing, classicAt(element, url), (run) => run())
  }

  return {
    prepare,
    prepareParsed(element, line) {
      parsed.add(element)
      return prepare(element, line)
    },
    running,
  }
}

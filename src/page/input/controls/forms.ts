import { unescape } from 'node:querystring'
import { runNow, type Steps } from '../../dom/steps.ts'
import type { Tab } from '../../tab.ts'
import { is, isInput } from './kinds.ts'

type Submitter = HTMLButtonElement | HTMLInputElement

export const isSubmitter = (element: Element): boolean =>
  (is(element, 'button') && element.type === 'submit') || isInput(element, 'submit', 'image')

export function defaultButtonOf(form: HTMLFormElement): Element | undefined {
  return [...form.elements].find(isSubmitter)
}

/** Goes where a link or a form leads. There is one tab, so what would open another, or save a file, goes nowhere. */
export function follow(tab: Tab, href: string, from: Element): void {
  const { window, document, faults, clock } = tab
  if (!URL.canParse(href, document.baseURI)) return
  const url = new URL(href, document.baseURI)
  const isHere = /^(|_self|_top|_parent)$/i.test(from.getAttribute('target') ?? '') && !from.hasAttribute('download')
  if (url.protocol === 'javascript:') {
    clock.after(0, 'a javascript: link', () => window.eval(unescape(href.slice(href.indexOf(':') + 1))))
  } else if (isHere) window.location.assign(url)
  else faults.remark(`A link to ${url.href.slice(0, 200)} left this tab.`)
}

function send(tab: Tab, form: HTMLFormElement, submitter: Submitter | null) {
  const setting = (name: string) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name)
  const method = setting('method')?.toLowerCase()
  if (method === 'dialog') return form.closest('dialog')?.close(submitter?.value)
  const url = new URL(setting('action') || tab.window.location.href, tab.document.baseURI)
  if (method !== 'post' && url.protocol !== 'javascript:') {
    const fields = [...new tab.window.FormData(form, submitter)]
    url.search = String(
      new URLSearchParams(fields.map(([name, value]) => [name, typeof value === 'string' ? value : value.name])),
    )
  }
  follow(tab, url.href, form)
}

export function* submit(tab: Tab, form: HTMLFormElement, submitter: Submitter | null): Steps {
  if (!form.isConnected) return
  if (!form.hasAttribute('novalidate') && !submitter?.hasAttribute('formnovalidate') && !form.checkValidity()) {
    return tab.faults.remark('A form was not submitted, since one of its fields is not valid.')
  }
  const event = new tab.window.SubmitEvent('submit', {
    bubbles: true,
    cancelable: true,
    composed: submitter !== null,
    submitter,
  })
  if ((yield* tab.events.send(form, event)) && form.isConnected) send(tab, form, submitter)
}

export function installForms(tab: Tab): void {
  tab.patch(tab.window.HTMLFormElement.prototype, {
    submit() {
      send(tab, this, null)
    },
    requestSubmit(submitter: Submitter | null = null) {
      runNow(submit(tab, this, submitter))
    },
  })
}

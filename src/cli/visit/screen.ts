// What a player can tell from the screen: where the game shows, and what might lead into it.

import type { Pixel } from '../../drivers/aim/view.ts'
import { buttonsOf, labelOf, textsOf } from '../../drivers/describe/elements.ts'
import { selectorOf } from '../../drivers/describe/selectors.ts'
import type { Page } from '../../page/page.ts'
import { click, press, type, type Move } from './moves.ts'

/** Something to try on a start screen. */
export interface Way {
  move: Move
  /** The element that offers it. */
  selector: string
  /** It says that it starts the game. */
  isLikely: boolean
}

const STARTS = /\b(start|play|begin|continue|enter|resume|launch|new game|click to|tap to|go|ok|next|skip|got it)\b/i
/** These lead away from the game, or follow its end. */
const ASIDE =
  /\b(again|restart|retry|reset|pause|quit|exit|delete|how to|help|settings|options|credits|about|leaderboard|mute|music|sound|full ?screen|share|log ?in|sign ?(in|up)|vr|ar|xr)\b/i
const PROMPT =
  /\b(?:click|tap)\b.{0,24}\bto (?:start|play|begin|continue|enter)|\b(?:press|hit) (?:the )?\W?(any key|space(?=.{0,9}$|.{0,16} to (?:start|play|begin|continue))|enter|[a-z](?=\W? to (?:start|play|begin)))/i
const DEBUG_PANELS = '.lil-gui, .dg, .tp-dfwv, #leva__root'
const TEXT_FIELDS = 'input:not([type]), input[type="text"]'
const MOST_WORDS = 30
/** Parts of the viewport's width and height, from the middle outwards. */
const STEPS = [0.5, 0.4, 0.6, 0.3, 0.7, 0.1, 0.9]

/** The pixel nearest the middle at which the mouse meets one of the large canvases, and not a map or a meter. */
export function openPixel({ layout, options: { viewport }, document }: Page): Pixel | undefined {
  const areaOf = (element: Element) => {
    const box = layout.boxOf(element)
    return box ? box.width * box.height : 0
  }
  const largest = Math.max(...[...document.querySelectorAll('canvas')].map(areaOf))
  const offCentre = ([x, y]: number[]) => Math.hypot(x - 0.5, y - 0.5)
  return STEPS.flatMap((x) => STEPS.map((y) => [x, y]))
    .sort((a, b) => offCentre(a) - offCentre(b))
    .map(([x, y]) => ({ x: Math.round(x * viewport.width), y: Math.round(y * viewport.height) }))
    .find(({ x, y }) => {
      const hit = layout.elementAt(x, y)
      return hit?.localName === 'canvas' && areaOf(hit) >= largest / 2
    })
}

/** Whether no part of the game's picture is open to the mouse. */
export const isCovered = (page: Page): boolean => !page.renders.view || !openPixel(page)

function leavesSite(element: Element, { options }: Page): boolean {
  const link = element.closest<HTMLAnchorElement>('a[href]')
  return (
    link !== null &&
    (link.target === '_blank' || (/^(https?|mailto):/.test(link.href) && link.origin !== options.url.origin))
  )
}

/** As it is, or once `player.click` has scrolled to it. */
function canClick(element: Element, page: Page): boolean {
  const found = page.layout.clickable(element)
  const isInReach = 'point' in found || (Boolean(found.reveal?.deltaY) && !found.reason.startsWith('covered'))
  return isInReach && !leavesSite(element, page)
}

function clickOn(element: Element, isLikely = false): Way {
  const [selector, label] = [selectorOf(element), labelOf(element)]
  return { selector, move: click(selector, label.length > MOST_WORDS ? '' : label), isLikely }
}

const namesOf = (one: Element) =>
  `${one.id} ${one.getAttribute('class') ?? ''}`.replaceAll(/_|(?<=[a-z])(?=[A-Z])/g, ' ')

/** A long text, such as a panel's with the list of keys, may have any word in it. */
function isAside(element: Element): boolean {
  const label = labelOf(element)
  return label.length <= MOST_WORDS && ASIDE.test(/\p{L}/u.test(label) ? label : namesOf(element))
}

/** In a long text, the word counts only at the head, or as a prompt. */
function saysStart(element: Element): boolean {
  const label = labelOf(element)
  return label.length > MOST_WORDS ? label.search(STARTS) === 0 || PROMPT.test(label) : STARTS.test(label)
}

const isNamedStart = (element: Element) => STARTS.test(namesOf(element))

/** The buttons that can be pressed now. Those that say that they start something come first. */
function openButtons(page: Page): Element[] {
  if (page.document.pointerLockElement) return []
  const buttons = buttonsOf(page).filter(
    (one) =>
      !one.matches('select, textarea, input:not([type="button"], [type="submit"])') &&
      !one.closest(DEBUG_PANELS) &&
      !isAside(one) &&
      canClick(one, page),
  )
  return [...new Set([...buttons.filter(saysStart), ...buttons.filter(isNamedStart), ...buttons])]
}

/** Clicks on what the game shows while it is played. */
export const buttonClicks = (page: Page): Move[] =>
  openButtons(page)
    .filter((one) => !one.matches('a[href]'))
    .map((one) => clickOn(one).move)

function codeOf(key: string): string {
  if (key.length === 1) return `Key${key.toUpperCase()}`
  return /enter/i.test(key) ? 'Enter' : 'Space'
}

function promptsOf(page: Page): Way[] {
  return textsOf(page).flatMap((element) => {
    const [prompt, key] = PROMPT.exec(labelOf(element)) ?? []
    if (!prompt || /\bagain\b/i.test(labelOf(element))) return []
    const selector = selectorOf(element)
    if (key) return [{ selector, move: press(codeOf(key), '100ms'), isLikely: true }]
    return canClick(element, page) ? [clickOn(element, true)] : []
  })
}

/** What a player would try on this screen, in order. */
export function waysIn(page: Page): Way[] {
  const buttons = openButtons(page)
  const { width, height } = page.options.viewport
  const [covered, hit] = [isCovered(page), page.layout.elementAt(width / 2, height / 2)]
  const middle = hit?.localName === 'canvas' ? null : hit
  const fields = [...page.document.querySelectorAll<HTMLInputElement>(TEXT_FIELDS)]
    .filter((one) => (covered || middle) && one.value === '' && !one.closest(DEBUG_PANELS) && canClick(one, page))
    .map(selectorOf)
  const ways = [
    ...buttons.filter((one) => saysStart(one) || isNamedStart(one)).map((one) => clickOn(one, true)),
    ...promptsOf(page),
    ...fields.map((selector) => ({ selector, move: type(selector, 'Player'), isLikely: false })),
    // In any language, one of the buttons that hide the game, or the middle of it, leads to it.
    ...buttons.filter((one) => !one.matches('a[href]') && (covered || one.contains(middle))).map((one) => clickOn(one)),
    // A screen with no button may wait for a click anywhere, or for a key.
    ...(covered &&
    middle &&
    buttons.length === 0 &&
    labelOf(middle) &&
    !isAside(middle) &&
    !middle.querySelector('canvas')
      ? [clickOn(middle), ...['Enter', 'Space'].map((code) => ({ ...clickOn(middle), move: press(code, '100ms') }))]
      : []),
  ]
  return ways.filter((way, index) => ways.findIndex((other) => wayKey(other) === wayKey(way)) === index)
}

/** The same for the same way in another boot. */
export const wayKey = ({ move }: Way): string => [move.words, ...move.lines].join()

/** The page's whole script. It is put there as this function's text, so it can use nothing outside it. */
export function viewer(): void {
  const all = <T extends Element = HTMLElement>(selector: string, within: ParentNode = document) => [
    ...within.querySelectorAll<T>(selector),
  ]
  const one = <T extends Element = HTMLElement>(selector: string, within?: ParentNode) => all<T>(selector, within)[0]
  const tickOf = (element: HTMLElement) => Number(element.dataset.tick)
  const clock = (tick: number) => `${(tick / Number(document.body.dataset.fps)).toFixed(2)} s`
  const show = (element: Element, shown: boolean) => element.toggleAttribute('hidden', !shown)

  const [slider, later, search] = ['#moment', '#later', '#search'].map((id) => one<HTMLInputElement>(id))
  const [beats, spans, shots, huds, rows] = ['#beats button', '.span', '#film button', '#hud ul', '#log li'].map(
    (selector) => all(selector),
  )
  const maps = all<SVGElement>('#map svg').map((svg) => ({
    svg,
    poses: JSON.parse(svg.dataset.poses!) as number[][],
    steps: one('.whole', svg).getAttribute('d')!.split(' '),
  }))
  const last = Number(slider.max)
  const now = { tick: last, beat: 0 }

  /** One of a row of buttons is current, and only that one is a stop for Tab. */
  function mark(buttons: HTMLElement[], current: number) {
    const hadFocus = buttons.includes(document.activeElement as HTMLElement)
    for (const [index, button] of buttons.entries()) {
      button.setAttribute('aria-current', String(index === current))
      button.tabIndex = index === Math.max(current, 0) ? 0 : -1
    }
    const button = buttons[current]
    if (!button) return
    if (hadFocus) button.focus({ preventScroll: true })
    const scroller = button.offsetParent!
    scroller.scrollLeft = button.offsetLeft - (scroller.clientWidth - button.offsetWidth) / 2
    scroller.scrollTop = button.offsetTop - (scroller.clientHeight - button.offsetHeight) / 2
  }

  function showShot() {
    const index = shots.findLastIndex((shot) => tickOf(shot) <= now.tick)
    const source = shots[index]?.querySelector('img')?.src
    const image = one<HTMLImageElement>('#view img')
    if (source && image.src !== source) image.src = source
    show(image, Boolean(source))
    show(one('#view .empty'), !source)
    for (const [other, hud] of huds.entries()) show(hud, other === index)
    for (const small of all('#view small, #hud small')) small.textContent = index < 0 ? '' : clock(tickOf(shots[index]))
    mark(shots, index)
  }

  function showMap() {
    const map = maps.findLast(({ svg }) => Number(svg.dataset.from) <= now.tick)
    for (const other of maps) show(other.svg, other === map)
    if (!map) return
    const { svg, poses, steps } = map
    const index = poses.findLastIndex(([tick]) => tick <= now.tick)
    const [, x, y, facing] = poses[index] ?? [0, 0, 0, 0]
    one('.walked', svg).setAttribute('d', steps.slice(0, index + 1).join(' '))
    one('.body', svg).setAttribute('transform', `translate(${x} ${y}) rotate(${facing})`)
    show(one('.body', svg), index >= 0)
    for (const marks of [all('.plan', svg), all('.blocker', svg)]) {
      const due = marks.findLast(({ dataset }) => Number(dataset.from) <= now.tick && now.tick <= Number(dataset.to))
      for (const other of marks) show(other, other === due)
    }
  }

  function showLog() {
    const wanted = search.value.toLowerCase()
    let [latest, shown] = [undefined as HTMLElement | undefined, 0]
    for (const row of rows) {
      const isPast = tickOf(row) <= now.tick
      const isShown = (isPast || later.checked) && (!wanted || row.textContent.toLowerCase().includes(wanted))
      show(row, isShown)
      row.classList.toggle('later', !isPast)
      if (isShown) shown++
      if (isShown && isPast) latest = row
    }
    one('#log small').textContent = `${shown} of ${rows.length}${later.checked ? '' : `, up to ${clock(now.tick)}`}`
    const scroller = one('#log .scroller')
    scroller.scrollTop = latest ? latest.offsetTop - scroller.clientHeight / 2 : 0
  }

  /** Beats that take no time share a tick, so the beat may be given too. */
  function pick(tick: number, beat = tick >= last ? beats.length - 1 : beats.findIndex((end) => tickOf(end) >= tick)) {
    Object.assign(now, { tick, beat })
    const moment = `${clock(tick)} · tick ${tick} · ${spans[beat].title}`
    slider.value = String(tick)
    slider.setAttribute('aria-valuetext', moment)
    one('output').textContent = moment
    for (const [index, span] of spans.entries()) span.classList.toggle('current', index === beat)
    mark(beats, beat)
    showShot()
    showMap()
    showLog()
  }

  const pickShot = (shot: HTMLElement | undefined) => shot && pick(tickOf(shot))
  const pickBeat = (index: number) => beats[index] && pick(tickOf(beats[index]), index)
  const keys: Record<string, () => unknown> = {
    ArrowLeft: () => pickShot(shots.findLast((shot) => tickOf(shot) < now.tick)),
    ArrowRight: () => pickShot(shots.find((shot) => tickOf(shot) > now.tick)),
    '[': () => pickBeat(now.beat - 1),
    ']': () => pickBeat(now.beat + 1),
    Home: () => pick(0),
    End: () => pick(last),
  }

  addEventListener('keydown', (event) => {
    const target = event.target as HTMLElement
    const key = (beats.includes(target) && { ArrowUp: '[', ArrowDown: ']' }[event.key]) || event.key
    const isBracket = key === '[' || key === ']'
    // Many layouts type a bracket with Alt or AltGr.
    const isShortcut = event.metaKey || (!isBracket && (event.altKey || event.ctrlKey))
    const isTargets = target === search || (!isBracket && (target === slider || target.matches('.scroller')))
    if (isShortcut || isTargets || !Object.hasOwn(keys, key)) return
    event.preventDefault()
    keys[key]()
  })
  slider.addEventListener('input', () => pick(slider.valueAsNumber))
  for (const input of [later, search]) input.addEventListener('input', showLog)
  for (const [index, beat] of beats.entries()) beat.addEventListener('click', () => pickBeat(index))
  for (const shot of shots) shot.addEventListener('click', () => pickShot(shot))
  one('#log ol').addEventListener('click', ({ target }) => {
    const row = (target as Element).closest('time')?.parentElement
    if (row) pick(tickOf(row))
  })
  pick(last)
}

/** The page's whole script. It is put there as this function's text, so it can use nothing outside it. */
export function viewer(): void {
  /** Beats that take no time share a tick, so a moment names its beat too. */
  interface Moment {
    tick: number
    beat: number
  }

  const all = <T extends Element = HTMLElement>(selector: string, within: ParentNode = document) => [
    ...within.querySelectorAll<T>(selector),
  ]
  const one = <T extends Element = HTMLElement>(selector: string, within: ParentNode = document) =>
    within.querySelector<T>(selector)!
  const momentOf = ({ dataset }: HTMLElement): Moment => ({ tick: Number(dataset.tick), beat: Number(dataset.beat) })
  const clock = (tick: number) => `${(tick / Number(document.body.dataset.fps)).toFixed(2)} s`
  const setShown = (element: Element, isShown: boolean) => element.toggleAttribute('hidden', !isShown)

  const slider = one<HTMLInputElement>('#moment')
  const laterToo = one<HTMLInputElement>('#later')
  const search = one<HTMLInputElement>('#search')
  const beats = all('#beats button')
  const spans = all('.span')
  const shots = all('#film button')
  const huds = all('#hud ul')
  const rows = all('#log li')
  const maps = all<SVGElement>('#map svg').map((svg) => ({
    svg,
    poses: JSON.parse(svg.dataset.poses!) as number[][],
    steps: one('.ahead', svg).getAttribute('d')!.split(' '),
  }))
  const end: Moment = { tick: Number(slider.max), beat: beats.length - 1 }
  let now = end
  let shownShot = -1

  /** Below zero if the element's moment is before now. */
  function comparedToNow(element: HTMLElement) {
    const { tick, beat } = momentOf(element)
    return tick - now.tick || beat - now.beat
  }

  function momentAt(tick: number): Moment {
    if (tick >= end.tick) return end
    const beat = beats.findIndex((button) => momentOf(button).tick >= tick)
    return { tick, beat: beat < 0 ? end.beat : beat }
  }

  /** One of a row of buttons is current, and only that one is a stop for Tab. */
  function markCurrent(buttons: HTMLElement[], current: number) {
    const hadFocus = buttons.includes(document.activeElement as HTMLElement)
    for (const [index, button] of buttons.entries()) {
      button.setAttribute('aria-current', String(index === current))
      button.tabIndex = index === current ? 0 : -1
    }
    const button = buttons[current]
    if (!button) return
    if (hadFocus) button.focus({ preventScroll: true })
    const scroller = button.offsetParent!
    scroller.scrollLeft = button.offsetLeft - (scroller.clientWidth - button.offsetWidth) / 2
    scroller.scrollTop = button.offsetTop - (scroller.clientHeight - button.offsetHeight) / 2
  }

  function showShot(index: number) {
    shownShot = index
    const shot: HTMLElement | undefined = shots[index]
    const source = shot?.querySelector('img')?.src
    const image = one<HTMLImageElement>('#view img')
    if (source && image.src !== source) image.src = source
    setShown(image, Boolean(source))
    setShown(one('#view .empty'), !source)
    for (const [other, hud] of huds.entries()) setShown(hud, other === index)
    for (const small of all('#view small, #hud small')) small.textContent = shot ? clock(momentOf(shot).tick) : ''
    markCurrent(shots, index)
  }

  function showMap() {
    const map = maps.findLast(({ svg }) => Number(svg.dataset.from) <= now.tick)
    for (const other of maps) setShown(other.svg, other === map)
    if (!map) return
    const { svg, poses, steps } = map
    const index = poses.findLastIndex(([tick]) => tick <= now.tick)
    const [, x, y, facing] = poses[Math.max(index, 0)] ?? [0, 0, 0, 0]
    one('.walked', svg).setAttribute('d', steps.slice(0, index + 1).join(' '))
    one('.player', svg).setAttribute('transform', `translate(${x} ${y}) rotate(${facing})`)
    setShown(one('.player', svg), poses.length > 0)
    for (const marks of [all('.plan', svg), all('.blocker', svg)]) {
      const due = marks.findLast(({ dataset }) => Number(dataset.from) <= now.tick && now.tick <= Number(dataset.to))
      for (const mark of marks) setShown(mark, mark === due)
    }
  }

  function showLog() {
    const wanted = search.value.toLowerCase()
    let latest: HTMLElement | undefined
    let shown = 0
    for (const row of rows) {
      const isPast = comparedToNow(row) <= 0
      const isWanted = !wanted || row.textContent.toLowerCase().includes(wanted)
      const isShown = isWanted && (isPast || laterToo.checked)
      setShown(row, isShown)
      row.classList.toggle('later', !isPast)
      if (isShown) shown++
      if (isShown && isPast) latest = row
    }
    setShown(one('#no-entries'), shown === 0)
    const until = laterToo.checked ? '' : `, up to ${clock(now.tick)}`
    one('#log small').textContent = `${shown} of ${rows.length}${until}`
    const scroller = one('#log .scroller')
    scroller.scrollTop = latest ? latest.offsetTop - scroller.clientHeight / 2 : 0
  }

  /** Without `shot`, the latest picture is shown, or else the first. */
  function pick(moment: Moment, shot?: number) {
    now = moment
    const { tick, beat } = moment
    const isAfterTheEnd = tick > momentOf(beats[beat]).tick
    const caption = `${clock(tick)} · tick ${tick} · ${isAfterTheEnd ? 'after the last beat' : spans[beat].title}`
    slider.value = String(tick)
    slider.setAttribute('aria-valuetext', caption)
    one('output').textContent = caption
    for (const [index, span] of spans.entries()) span.classList.toggle('current', index === beat && !isAfterTheEnd)
    markCurrent(beats, beat)
    const latest = shots.findLastIndex((other) => comparedToNow(other) <= 0)
    showShot(shot ?? Math.max(latest, 0))
    showMap()
    showLog()
  }

  function pickShot(index: number) {
    if (shots[index]) pick(momentOf(shots[index]), index)
  }

  function pickBeat(index: number) {
    if (beats[index]) pick(momentOf(beats[index]))
  }

  function pickNeighbour(direction: -1 | 1) {
    // Between two pictures, the one that shows is already a step away.
    const isAlreadyThatWay = shots.length > 0 && Math.sign(comparedToNow(shots[shownShot])) === direction
    pickShot(isAlreadyThatWay ? shownShot : shownShot + direction)
  }

  function pickFirstPicture() {
    const first = shots.findIndex((shot) => shot.querySelector('img'))
    if (first >= 0) pickShot(first)
    else pick(momentAt(0))
  }

  const keys = new Map([
    ['ArrowLeft', () => pickNeighbour(-1)],
    ['ArrowRight', () => pickNeighbour(1)],
    ['[', () => pickBeat(now.beat - 1)],
    [']', () => pickBeat(now.beat + 1)],
    ['Home', pickFirstPicture],
    ['End', () => pick(end)],
  ])
  const keysAmongBeats: Record<string, string> = { ArrowUp: '[', ArrowDown: ']' }

  addEventListener('keydown', (event) => {
    const target = event.target as HTMLElement
    const key = (beats.includes(target) && keysAmongBeats[event.key]) || event.key
    // Many layouts type a bracket with Alt or AltGr.
    const isBracket = key === '[' || key === ']'
    const isBrowsersOwn = event.metaKey || (!isBracket && (event.altKey || event.ctrlKey))
    const isControlsOwn = target === search || (target === slider && key.startsWith('Arrow'))
    const action = keys.get(key)
    if (!action || isBrowsersOwn || isControlsOwn) return
    event.preventDefault()
    action()
  })
  slider.addEventListener('input', () => pick(momentAt(slider.valueAsNumber)))
  for (const input of [laterToo, search]) input.addEventListener('input', showLog)
  for (const [index, beat] of beats.entries()) beat.addEventListener('click', () => pickBeat(index))
  for (const [index, shot] of shots.entries()) shot.addEventListener('click', () => pickShot(index))
  one('#log ol').addEventListener('click', ({ target }) => {
    const row = (target as Element).closest('button')?.parentElement
    if (row) pick(momentOf(row))
  })
  for (const button of all('#copy')) {
    button.addEventListener('click', async () => {
      const command = one('#repeat')
      try {
        await navigator.clipboard.writeText(command.textContent)
        button.textContent = 'Copied'
      } catch {
        // A page that is served over plain HTTP has no clipboard.
        getSelection()!.selectAllChildren(command)
        button.textContent = 'Selected'
      }
    })
    button.addEventListener('blur', () => (button.textContent = 'Copy'))
  }
  pick(end)
}

import type { Run } from '../../drivers/run.ts'
import { Tape } from '../../drivers/tape.ts'
import { asItStands, asRendered } from '../../world/reading.ts'
import { Notes } from './notes.ts'
import { SnapshotStore } from './snapshot-store.ts'
import { Snapshotter, type Snapshot } from './snapshot.ts'
import { Track } from './track.ts'

/** A snapshot costs about as much as a tick, so on average there are this many ticks to each. */
const TICKS_A_SNAPSHOT = 240
/** Snapshots that are not taken are saved up, and a run begins with this many. The more there are, the closer they come. */
const MOST_SAVED = 16
/** What is saved up is spent on the ticks that follow the start, and once the tape has ended, a bypass or input. */
const EVENTFUL_TICKS = 60

/** The tape ends at either of these: some 8 MB, or some eleven hours at 60 fps. */
const MOST_RECORDS = 250_000
const MOST_CHECKPOINTS = 10_000

const MEGABYTE = 1_000_000

/** What a replay must come to after this tick, if it is to be believed. */
export interface Checkpoint {
  tick: number
  checksum: number
}

/** Keeps, as a run goes, what its trace would need. It draws nothing. */
export class Recorder {
  readonly run: Run
  readonly notes = new Notes()
  readonly tape = new Tape()
  /** They go as far as the tape can repeat the run. */
  readonly checkpoints: Checkpoint[] = []
  readonly track: Track
  /** The `seq` of the log's last entry as the boot ended, and then as each beat did. */
  readonly logEnds: number[] = []
  /** The last tick at which input was sent, or was held and moved the player. */
  lastInput = 0
  readonly #isThorough: boolean
  readonly #snapshotter: Snapshotter
  readonly #store: SnapshotStore
  readonly #subscriptions: (() => void)[]
  /** Undefined once the tape has ended. */
  #stopTape: (() => void) | undefined
  #isLoading = true
  #lastBypass = -1
  #lastSnapshot = -Infinity
  #saved = MOST_SAVED
  #atClose: Snapshot | undefined

  /** Make it before any of the game's code runs. `isThorough` is for a run that is to have a trace even if it passes. */
  constructor(run: Run, { isThorough }: { isThorough: boolean }) {
    this.run = run
    this.track = new Track(run)
    this.#isThorough = isThorough
    this.#snapshotter = new Snapshotter(run, this.notes)
    this.#store = new SnapshotStore((isThorough ? 512 : 32) * MEGABYTE)
    this.#stopTape = this.tape.record(run)
    const { events } = run
    this.#subscriptions = [
      events.on('loadingTick', () => this.#afterTick()),
      events.on('tick', () => this.#afterTick()),
      events.on('interludeTick', () => this.#afterTick()),
      events.on('input', () => (this.lastInput = run.ticks)),
      events.on('leave', () => (this.#isLoading = true)),
      events.on('ready', () => this.#ready()),
      events.on('bypass', () => this.#beforeBypass()),
      events.on('activityStart', ({ call }) => call === 'game.reload' && this.#beforeBypass()),
      events.on('beatEnd', () => this.#endBeat()),
      events.on('close', () => (this.#atClose = this.#take())),
    ]
  }

  /** Stops recording, and gives the snapshots. `beat` is the place in the results of one that ends on this tick. */
  stop(beat: number | undefined): Snapshot[] {
    for (const unsubscribe of this.#subscriptions) unsubscribe()
    this.track.afterBeat(this.run)
    const last = this.#atClose ?? this.#take()
    this.#addCheckpoint(last)
    this.#endTape()
    // The last beat may have passed, and then failed in the seconds after it.
    for (const snapshot of this.#store.snapshots) if (snapshot.endOf === beat) snapshot.endOf = undefined
    const snapshots = [...this.#store.snapshots, { ...last, endOf: beat }]
    if (!this.run.closed) for (const snapshot of snapshots) this.#snapshotter.addSelectors(snapshot)
    return snapshots
  }

  #afterTick() {
    const { ticks: now, hands } = this.run
    this.track.afterTick(this.run)
    const isMoving = this.track.footsteps.at(-1)?.tick === now
    if (isMoving && hands.held.size > 0) this.lastInput = now
    if (this.tape.length > MOST_RECORDS || this.checkpoints.length > MOST_CHECKPOINTS) this.#endTape()
    this.#saved = Math.min(this.#saved + 1 / TICKS_A_SNAPSHOT, MOST_SAVED)
    if (!this.#isSnapshotDue()) return
    this.#saved--
    this.#keep(this.#take())
  }

  #isSnapshotDue(): boolean {
    const { ticks: now, hands } = this.run
    const waited = now - this.#lastSnapshot
    if (this.#isThorough) return waited >= TICKS_A_SNAPSHOT / MOST_SAVED
    if (waited * this.#saved < TICKS_A_SNAPSHOT) return false
    // While the tape runs, a replay can fill the gaps.
    const lastAction = hands.held.size > 0 ? now : Math.max(this.#lastBypass, this.lastInput)
    const lastEvent = this.#stopTape ? 0 : lastAction
    return now - lastEvent <= EVENTFUL_TICKS || waited >= TICKS_A_SNAPSHOT
  }

  #ready() {
    this.#isLoading = false
    if (this.logEnds.length === 0) this.#endBeat()
  }

  #beforeBypass() {
    // A hook of the boot does the same in a replay.
    if (this.#isLoading) return
    if (this.#stopTape) this.#keep(this.#take())
    this.#endTape()
    this.#lastBypass = this.run.ticks
  }

  #endBeat() {
    this.track.afterBeat(this.run)
    const snapshot = this.#atClose ?? this.#take()
    this.#keep({ ...snapshot, endOf: this.logEnds.length })
    this.logEnds.push(this.run.log.seq)
  }

  #take(): Snapshot {
    // What a bypass has moved, no render has placed yet.
    const snapshot = this.#snapshotter.take(this.#lastBypass === this.run.ticks ? asItStands() : asRendered)
    if (this.#isThorough) this.#snapshotter.addSelectors(snapshot)
    return snapshot
  }

  #keep(snapshot: Snapshot) {
    this.#lastSnapshot = snapshot.tick
    this.#store.add(snapshot, this.lastInput)
    // A replay cannot stop in the middle of a boot to be compared.
    if (!this.#isLoading) this.#addCheckpoint(snapshot)
  }

  #addCheckpoint({ tick, checksum }: Snapshot) {
    if (this.#stopTape) this.checkpoints.push({ tick, checksum })
  }

  #endTape() {
    this.#stopTape?.()
    this.#stopTape = undefined
  }
}

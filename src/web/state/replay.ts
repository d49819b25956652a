import { effect, signal } from '@preact/signals';
import type { ReplayEvent, ServerEvent } from '../../protocol/messages.js';
import { ask, me } from './connection.js';
import { match } from './match.js';
import { Scene } from './scene.js';

/** After the last event, for its explosion to finish. */
const CODA_MS = 1500;

/** Plays a finished match's events into a scene, on a clock that can be stopped, hurried and moved. */
export class Replay {
  readonly fromMs: number;
  readonly toMs: number;
  readonly end: ServerEvent<'matchEnded'>;
  scene: Scene;
  atMs: number;
  readonly #events: ReplayEvent[];
  #played = 0;

  constructor(events: ReplayEvent[]) {
    const last = events.at(-1) as ReplayEvent & ServerEvent<'matchEnded'>;
    this.#events = events;
    this.end = last;
    this.fromMs = (events[0] as ReplayEvent).atMs;
    this.toMs = last.atMs + CODA_MS;
    this.atMs = this.fromMs;
    this.scene = this.#rewound();
    this.seek(this.fromMs);
  }

  get hasEnded(): boolean {
    return this.#played === this.#events.length;
  }

  seek(toMs: number): void {
    if (toMs < this.atMs) this.scene = this.#rewound();
    const { scene } = this;
    for (let event = this.#next(toMs); event; event = this.#next(toMs)) {
      this.atMs = event.atMs;
      const { question } = scene.mirror;
      if (event.event === 'verdict') scene.mark(event, question?.word ?? `“${event.text}”`, question?.index);
      else scene.take(event);
    }
    this.atMs = Math.min(toMs, this.toMs);
  }

  #next(untilMs: number): ReplayEvent | undefined {
    const event = this.#events[this.#played];
    if (!event || event.atMs > untilMs) return undefined;
    this.#played++;
    return event;
  }

  #rewound(): Scene {
    this.#played = 1;
    this.atMs = this.fromMs;
    return new Scene(this.#events[0] as ServerEvent<'matchStarted'>, () => this.atMs);
  }
}

export const replay = signal<Replay | undefined>(undefined);

effect(() => {
  if (!me.value || match.value) closeReplay();
});

export async function openReplay(id: string): Promise<void> {
  const { events } = await ask('replay', { match: id });
  if (!match.value) replay.value = new Replay(events);
}

export function closeReplay(): void {
  replay.value = undefined;
}

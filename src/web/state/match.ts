import { effect, signal } from '@preact/signals';
import { QuizzleError } from '../../protocol/errors.js';
import type { Marked, Request, ServerEvent } from '../../protocol/messages.js';
import { ask, me, onEvent } from './connection.js';
import { complain, notices, notify } from './notices.js';
import { Scene } from './scene.js';

export interface Report {
  end: ServerEvent<'matchEnded' | 'matchAdjourned'>;
  /** Unless the match was played on another connection. */
  scene?: Scene;
}

/** The one that is being played or watched. */
export const match = signal<Scene | undefined>(undefined);
/** The first is on show. */
export const reports = signal<Report[]>([]);
/** The report of a match that was given up comes when the others have finished. */
let resigned: Scene | undefined;

export const isPlaying = () => match.value?.terms.seat !== undefined;

effect(() => {
  if (me.value) return;
  match.value = undefined;
  reports.value = [];
});

onEvent((event) => {
  if (event.event === 'matchStarted') {
    if (event.seat !== undefined) sessionStorage.setItem('match', event.match);
    else if (isPlaying()) return;
    // On a phone they would cover the game.
    notices.value = [];
    reports.value = reports.value.filter(({ scene }) => !scene);
    resigned = undefined;
    match.value = new Scene(event);
  } else if (event.event === 'matchCalledOff') {
    close(event.match);
    notify(`The match is off. ${event.message}`);
  } else if (event.event === 'matchEnded' || event.event === 'matchAdjourned') {
    const scene = close(event.match) ?? (resigned?.terms.match === event.match ? resigned : undefined);
    if (!scene && event.event === 'matchEnded' && event.watching) return;
    const others = reports.value.filter(({ end }) => end.match !== event.match);
    reports.value = scene ? [{ end: event, scene }, ...others] : [...others, { end: event }];
  } else if ('match' in event && match.value?.terms.match === event.match) match.value?.take(event);
});

export function answer(scene: Scene, { match, index, word }: ServerEvent<'question'>, text: string): void {
  ask('answer', { match, index, text }).then((reply) => scene.mark(reply, word, index), complainUnlessOver);
}

/** `word` is the one that the move's `text` translates. */
export function move(scene: Scene, request: Omit<Request<'move'>, 'match'>, word?: string): Promise<void> {
  return ask('move', { match: scene.terms.match, ...request }).then((reply) => {
    if (word !== undefined) scene.mark(reply as Marked, word);
  });
}

export async function resign(scene: Scene): Promise<void> {
  resigned = scene;
  await ask('resign', { match: scene.terms.match }).catch((error) => {
    if (!isOver(error)) throw error;
  });
  close(scene.terms.match);
}

export function closeReport({ end }: Report): void {
  reports.value = reports.value.filter((each) => each.end !== end);
  // If this is lost, the report is only shown once more.
  if (end.event === 'matchEnded' && end.later) ask('dismiss', { match: end.match }).catch(() => {});
}

/** An action can cross with the end of the match, whose report is then on its way. */
export function complainUnlessOver(error: unknown): void {
  if (!isOver(error)) complain(error);
}

function isOver(error: unknown): boolean {
  return error instanceof QuizzleError && error.code === 'unknown-match';
}

function close(id: string): Scene | undefined {
  if (sessionStorage.getItem('match') === id) sessionStorage.removeItem('match');
  const scene = match.value;
  if (scene?.terms.match !== id) return undefined;
  match.value = undefined;
  return scene;
}

import { effect, signal } from '@preact/signals';
import { QuizzleError } from '../../protocol/errors.js';
import type { Reply, ServerEvent } from '../../protocol/messages.js';
import { ask, me, onEvent } from './connection.js';
import { complain, notices, notify } from './notices.js';

export type Standing = Pick<ServerEvent<'progress'>, 'name' | 'answered' | 'points' | 'status'>;

export interface Duel {
  terms: ServerEvent<'matchStarted'>;
  endsAt: number;
  standings: Standing[];
  question?: ServerEvent<'question'>;
  last?: Reply<'answer'> & { word: string };
}

export interface Report {
  end: ServerEvent<'matchEnded' | 'matchAdjourned'>;
  /** Unless the match was played on another connection. */
  terms?: Duel['terms'];
}

export const duel = signal<Duel | undefined>(undefined);
/** The first is on show. */
export const reports = signal<Report[]>([]);

effect(() => {
  if (me.value) return;
  duel.value = undefined;
  reports.value = [];
});

onEvent((event) => {
  if (event.event === 'matchStarted') {
    sessionStorage.setItem('match', event.match);
    // On a phone they would cover the game.
    notices.value = [];
    reports.value = reports.value.filter(({ terms }) => !terms);
    const players = event.later ? event.players.slice(0, 1) : event.players;
    duel.value = {
      terms: event,
      endsAt: Date.now() + event.remainingMs,
      standings: players.map((name) => ({ name, answered: 0, points: 0, status: 'playing' })),
    };
  } else if (event.event === 'question') change(event.match, () => ({ question: event }));
  else if (event.event === 'progress') change(event.match, (now) => withStanding(now, event));
  else if (event.event === 'matchCalledOff') {
    close(event.match);
    notify(`The match is off. ${event.message}`);
  } else if (event.event === 'matchEnded' || event.event === 'matchAdjourned') {
    const terms = close(event.match);
    const others = reports.value.filter(({ end }) => end.match !== event.match);
    reports.value = terms ? [{ end: event, terms }, ...others] : [...others, { end: event }];
  }
});

export async function answer({ match, index, word }: ServerEvent<'question'>, text: string): Promise<void> {
  try {
    const verdict = await ask('answer', { match, index, text });
    change(match, (now) => ({
      last: { ...verdict, word },
      question: now.question?.index === index ? undefined : now.question,
      ...withStanding(now, {
        name: me.value?.name ?? '',
        answered: index + 1,
        points: verdict.points,
        status: index + 1 < now.terms.words ? 'playing' : 'finished',
      }),
    }));
  } catch (error) {
    // An answer can cross with the end of the match, whose report is then on its way.
    if (!(error instanceof QuizzleError && error.code === 'unknown-match')) complain(error);
  }
}

export async function resign(match: string): Promise<void> {
  await ask('resign', { match });
  close(match);
}

export function closeReport({ end }: Report): void {
  reports.value = reports.value.filter((each) => each.end !== end);
  // If this is lost, the report is only shown once more.
  if (end.event === 'matchEnded' && end.later) ask('dismiss', { match: end.match }).catch(() => {});
}

function change(match: string, fields: (now: Duel) => Partial<Duel>): void {
  if (duel.value?.terms.match === match) duel.value = { ...duel.value, ...fields(duel.value) };
}

function withStanding({ standings }: Duel, standing: Standing): Pick<Duel, 'standings'> {
  return { standings: standings.map((each) => (each.name === standing.name ? standing : each)) };
}

function close(match: string): Duel['terms'] | undefined {
  if (sessionStorage.getItem('match') === match) sessionStorage.removeItem('match');
  const terms = duel.value?.terms;
  if (terms?.match !== match) return undefined;
  duel.value = undefined;
  return terms;
}

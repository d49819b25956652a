import type { Card, ServerEvent } from '../../protocol/messages.js';
import type { RoomSummary, RoomView } from '../../protocol/rooms.js';
import { wordKey } from '../../words/spelling.js';
import { HOST_SEAT, isIn, isSeated, type Pupil, type Room } from './state.js';

export const ANSWER_SHOWN_MS = 8000;
const SHOWN_ANSWERS = 4;
const SHOWN_MISTAKES = 3;

/** Until a question closes, nobody sees an answer or a verdict: not the host, whose screen is on the wall, either. */
export function viewOf(state: Room, seat: number, seen?: Room): ServerEvent<'room'> | undefined {
  const { setup, phase, index, endsAt, now, pausedAt } = state;
  const pupil = state.pupils[seat] as Pupil;
  if (seat !== HOST_SEAT && !isSeated(pupil)) return undefined;
  const card = phase === 'question' || phase === 'answer' ? setup.cards[index] : undefined;
  return {
    event: 'room',
    code: setup.code,
    phase,
    from: setup.judging.from,
    to: setup.judging.to,
    letters: setup.letters,
    index,
    words: setup.cards.length,
    paused: pausedAt !== undefined,
    remainingMs: card ? Math.max(0, Math.round(endsAt - (pausedAt ?? now))) : 0,
    totalMs: phase === 'answer' ? ANSWER_SHOWN_MS : setup.seconds * 1000,
    word: card?.word,
    choices: card && setup.choices?.[index],
    answers: phase === 'answer' ? card?.answers.slice(0, SHOWN_ANSWERS) : undefined,
    leaders: phase === 'answer' || phase === 'ended' ? state.leaders : undefined,
    ...(seat === HOST_SEAT ? { host: hostPart(state, seen) } : { you: playerPart(state, pupil) }),
  };
}

function playerPart(
  { phase, index, ranked }: Room,
  { name, points, place, answers }: Pupil,
): RoomView['you'] {
  const answer = phase === 'ended' ? undefined : answers[index];
  const you = { name, points, place, of: Math.max(ranked, place), answer: answer?.text };
  if (phase !== 'answer' || !answer || answer.verdict === 'skipped') return you;
  return { ...you, verdict: answer.verdict, spelling: answer.spelling, gained: answer.points };
}

function hostPart(state: Room, seen: Room | undefined): RoomView['host'] {
  const { phase, index } = state;
  const seated = state.pupils.filter(isSeated);
  const answers = seated.flatMap((pupil) => pupil.answers[index] ?? []);
  return {
    locked: state.isLocked,
    players: seated.length,
    answered: answers.length,
    right: phase === 'answer' ? answers.filter(({ verdict }) => verdict === 'right').length : undefined,
    names: seen?.hostRoster === state.hostRoster ? undefined : seated.map(({ name }) => name),
    summary: phase === 'ended' ? summaryOf(state) : undefined,
  };
}

function summaryOf({ setup, pupils: everyone, scored }: Room): RoomSummary {
  const pupils = everyone.filter(isIn).sort((a, b) => a.place - b.place || (a.key < b.key ? -1 : 1));
  const words = scored.map((index) => {
    const { word, answers } = setup.cards[index] as Card;
    const mistakes = new Map<string, { text: string; count: number }>();
    let [right, asked] = [0, 0];
    for (const pupil of pupils) {
      const answer = pupil.answers[index];
      if (answer || (pupil.firstWord <= index && isSeated(pupil))) asked++;
      if (answer?.verdict === 'right') right++;
      if (answer?.verdict !== 'wrong') continue;
      const earlier = mistakes.get(wordKey(answer.text)) ?? { text: answer.text, count: 0 };
      mistakes.set(wordKey(answer.text), { ...earlier, count: earlier.count + 1 });
    }
    const commonest = [...mistakes.values()].sort((a, b) => b.count - a.count).slice(0, SHOWN_MISTAKES);
    return { word, answers: answers.slice(0, SHOWN_ANSWERS), right, asked, mistakes: commonest };
  });
  const mark = { right: 'r', wrong: 'w', skipped: '-' };
  const players = pupils.map(({ name, points, place, answers }) => ({
    name,
    points,
    place,
    marks: scored.map((index) => mark[answers[index]?.verdict ?? 'skipped']).join(''),
  }));
  return { words, players };
}

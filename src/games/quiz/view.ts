import type { ServerEvent } from '../../protocol/messages.js';
import type { RoomView } from '../../protocol/rooms.js';
import { SHOWN_ANSWERS } from '../../protocol/types.js';
import { detailsOf } from '../../words/marked.js';
import { SPECTATOR } from '../rules.js';
import { ANSWER_SHOWN_MS, isSeated, type Player, type Quiz } from './state.js';

/**
 * Until a word closes, nobody sees an answer or a verdict: not even the host, whose screen may be on a projector. The
 * room fills in its own `code`, `letters` and `locked`, and shows the end from the stored result.
 */
export function view(state: Quiz, seat: number, seen?: Quiz): ServerEvent<'room'>[] {
  const { setup, phase, index, endsAt, now, pausedAt } = state;
  const player = state.players[seat];
  const isUnchanged =
    seat === SPECTATOR
      ? seen?.hostVersion === state.hostVersion
      : seen?.version === state.version && seen.players[seat] === player;
  if (isUnchanged || phase === 'ended' || (player && !isSeated(player))) return [];
  const card = phase === 'lobby' ? undefined : setup.cards[index];
  return [
    {
      event: 'room',
      code: '',
      phase,
      from: setup.judging.from,
      to: setup.judging.to,
      letters: '',
      strict: setup.judging.strict || undefined,
      index,
      words: setup.cards.length,
      paused: pausedAt !== undefined,
      remainingMs: card ? Math.max(0, Math.round(endsAt - (pausedAt ?? now))) : 0,
      totalMs: phase === 'answer' ? ANSWER_SHOWN_MS : setup.seconds * 1000,
      word: card?.word,
      choices: card && setup.choices?.[index],
      answers: phase === 'answer' ? card?.answers.slice(0, SHOWN_ANSWERS) : undefined,
      details: phase === 'answer' && card ? detailsOf(card) : undefined,
      leaders: phase === 'answer' ? state.leaders : undefined,
      you: player && playerPart(state, player),
      host: player ? undefined : hostPart(state, seen),
    },
  ];
}

function playerPart(
  { phase, index, ranked }: Quiz,
  { name, points, place, answers }: Player,
): RoomView['you'] {
  const answer = answers[index];
  const you = {
    name,
    points,
    place,
    of: Math.max(ranked, place),
    answer: answer ? (answer.typed ?? '') : undefined,
  };
  if (phase !== 'answer' || !answer || answer.verdict === 'skipped') return you;
  return { ...you, verdict: answer.verdict, spelling: answer.spelling, gained: answer.points };
}

function hostPart(state: Quiz, seen: Quiz | undefined): RoomView['host'] {
  const { phase, index, players } = state;
  const seated = players.filter(isSeated);
  const answers = seated.flatMap((player) => player.answers[index] ?? []);
  const hasNewNames = seen?.hostNamesVersion !== state.hostNamesVersion;
  return {
    locked: false,
    players: seated.length,
    answered: answers.length,
    right: phase === 'answer' ? answers.filter(({ verdict }) => verdict === 'right').length : undefined,
    names: hasNewNames ? seated.map(({ name }) => name) : undefined,
    left: hasNewNames ? players.flatMap(({ name, status }) => (status === 'left' ? name : [])) : undefined,
  };
}

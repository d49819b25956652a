import type { MatchSettings } from '../domain/challenges/settings.js';
import type { Origin, Participant } from '../domain/results/result.js';
import type { Setup } from '../games/rules.js';
import type { Series } from '../protocol/games.js';
import { BOT_NAME, type ServerEvent } from '../protocol/messages.js';
import type { Attempt } from '../words/attempt.js';
import type { Player } from './player.js';

export type Words = Pick<Setup, 'cards' | 'choices' | 'judging'>;

/** All that a match starts from. With its inputs, this is enough to bring it back to where it stood. */
export interface MatchSetup extends Words {
  match: string;
  settings: MatchSettings;
  /** By seat. One who played `earlier` brings their answers. */
  participants: (Participant & { attempts?: readonly Attempt[] })[];
  origin: Origin;
  series?: Series;
  seed: number;
}

export const BOT: Participant = { kind: 'bot', nickname: BOT_NAME };

export function participantOf(
  { name, isGuest }: Pick<Player, 'name' | 'isGuest'>,
  nickname = isGuest ? 'Guest' : name,
): Participant {
  return { account: name, nickname, kind: isGuest ? 'guest' : 'user' };
}

/** The account of a participant who plays this match over a connection, as a bot or an absent friend does not. */
export function liveAccountOf(participant: Participant | undefined): string | undefined {
  return participant?.kind === 'user' || participant?.kind === 'guest' ? participant.account : undefined;
}

export function liveAccountsOf(participants: Participant[]): string[] {
  return participants.map(liveAccountOf).filter((account) => account !== undefined);
}

export function rulesSetupOf({
  match,
  settings,
  participants,
  cards,
  choices,
  judging,
  seed,
  series,
}: MatchSetup): Setup {
  const playedEarlier = participants.map(({ attempts }) => attempts);
  const resigned = participants.findIndex(({ hasResigned }) => hasResigned);
  return {
    match,
    players: participants.filter(({ kind }) => kind !== 'later').map(({ nickname }) => nickname),
    cards,
    choices,
    // The judge notes its rulings here, so that a replay needs no word list.
    judging: { rulings: new Map(), ...judging },
    seconds: settings.seconds,
    seed,
    map: settings.map,
    series,
    playedEarlier: playedEarlier.some(Boolean) ? playedEarlier : undefined,
    resignedEarlier: resigned < 0 ? undefined : resigned,
  };
}

/** The start of a match as a spectator hears of it, except that `deck` is the deck's full name. */
export function announcementOf(
  { match, settings, cards, series }: MatchSetup,
  participants: Participant[],
): ServerEvent<'matchStarted'> {
  const {
    mode,
    deck,
    deckName = deck,
    from,
    to,
    seconds,
    rated,
    limited,
    level,
    strict,
    letters,
    classic,
  } = settings;
  return {
    event: 'matchStarted',
    match,
    mode,
    seat: undefined,
    players: participants.map(({ nickname }) => nickname),
    words: cards.length,
    seconds,
    remainingMs: seconds * 1000,
    elapsedMs: 0,
    deck: deckName,
    from,
    to,
    rated,
    limited,
    level,
    strict,
    letters,
    classic,
    series,
    later: participants.some(({ kind }) => kind === 'later') || undefined,
    earlier: participants.some(({ kind }) => kind === 'earlier') || undefined,
  };
}

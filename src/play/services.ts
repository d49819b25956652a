import type { Cancel, Clock } from '../base/clock.js';
import type { Random } from '../base/random.js';
import type { TimedInput } from '../games/input-log.js';
import type { ServerEvent } from '../protocol/messages.js';
import type { Store } from '../storage/store.js';
import type { CardTranslator } from '../translate/card-translator.js';
import type { Pool } from '../workers/pool.js';
import type { MatchSetup } from './match-setup.js';
import type { Publish } from './notices.js';
import type { Player } from './player.js';

/** In a cluster, keeps each running match's setup and inputs, from which another node can go on with it. */
export interface LiveMatchLog {
  open(setup: MatchSetup): void;
  add(match: string, input: TimedInput): void;
  close(match: string): void;
}

/** What the lobby needs of the rest of the server. */
export interface PlayServices {
  store: Store;
  replays: { add(match: string, log: string): void };
  liveLog?: LiveMatchLog;
  games: Pool['games'];
  cardTranslator: CardTranslator;
  /** Absent if rate limits are off. */
  limits?: { invitations: { take(user: string): void; giveBack(user: string): void } };
  /** In this lobby or any other. */
  isOnline(name: string): boolean;
  /** Repeats an invitation until the player has it, or the returned function is called. */
  deliver(player: Player, invitation: ServerEvent<'invitation'>): Cancel;
  publish: Publish;
  clock: Clock;
  /** The wall clock, in whole milliseconds since 1970. It is for dates, and jumps when the system's time is corrected. */
  date(): number;
  random: Random;
  tickWasLate(ms: number): void;
  reportBug(bug: unknown): void;
}

/** The same, with the lobby's own players who are online, by name. */
export interface LobbyServices extends PlayServices {
  online: ReadonlyMap<string, Player>;
}

import type { MatchSettings } from '../../domain/challenges/settings.js';
import type { MatchResult } from '../../domain/results/result.js';
import { endedViews, summaryOf } from '../../domain/results/room-summary.js';
import { type GameEvent, SPECTATOR } from '../../games/rules.js';
import { type Explanation, publicError, QuizzleError } from '../../protocol/errors.js';
import type { ServerEvent } from '../../protocol/messages.js';
import type { CommandTarget, RoomPhase } from '../../protocol/rooms.js';
import type { Timers } from '../../protocol/timers.js';
import { newMatchId } from '../codes.js';
import { Match, type QuizHost } from '../match.js';
import { participantOf, type Words } from '../match-setup.js';
import type { Player } from '../player.js';
import type { LobbyServices } from '../services.js';
import type { Activity, Member, Room } from './room.js';

/** A room's one quiz. It is a match that starts with the room, in which the host has the spectator's seat. */
export class QuizActivity implements Activity, QuizHost {
  readonly roomsPerHost = 5;
  readonly #services: LobbyServices;
  readonly #room: Room;
  readonly #match: Match;
  #phase: RoomPhase = 'lobby';
  #index = 0;
  /** When the quiz moves on by itself, on the lobby's clock. It is unset in the lobby and during a pause. */
  #endsAt: number | undefined;
  #hasResults = false;
  /** The latest write of the results has failed. */
  #isUnsaved = false;
  #endedViewFor: ((account: string) => ServerEvent<'room'> | undefined) | undefined;
  /** While a write is under way, the events that must follow it. */
  #held: { saved: Promise<void>; events: [Player, ServerEvent<'room'>][] } | undefined;

  constructor(services: LobbyServices, room: Room, settings: MatchSettings, words: Words) {
    const origin = { kind: 'room' as const, code: room.stored.code };
    this.#services = services;
    this.#room = room;
    this.#match = new Match(
      services,
      { ...words, match: newMatchId(), settings, participants: [], origin, seed: 0 },
      this,
    );
    this.#match.start();
  }

  get saving(): Promise<void> | undefined {
    return this.#held?.saved;
  }

  get timer(): Timers['quiz'] {
    if (this.#endsAt === undefined) return undefined;
    const remainingMs = Math.max(0, Math.round(this.#endsAt - this.#services.clock.now()));
    return { phase: this.#phase, index: this.#index, remainingMs };
  }

  holdsPlace({ account, hasPlayed }: Member): boolean {
    return hasPlayed || !this.#match.hasLeft(account);
  }

  /** Going away does not help during a word. Between words it does, as a host may leave a quiz open for days. */
  isPlaying(account: string): boolean {
    if (account === this.#room.host.account || this.#match.isOver) return false;
    if (this.#room.members.get(account)?.player) return true;
    return this.#phase === 'question' && this.#match.seatOf(account) >= 0;
  }

  admit({ nickname }: Member, player: Player): void {
    this.#match.admit(participantOf(player, nickname));
  }

  connected(member: Member, player: Player): void {
    if (member === this.#room.host) this.#showHost();
    else this.#match.returned(player);
  }

  disconnected(member: Member): void {
    if (member !== this.#room.host) this.#match.dropped(member.account);
  }

  /** The quiz runs on without its host, who can come back by the code. */
  left(member: Member, _player: Player | undefined, removal?: Explanation): void {
    if (member === this.#room.host) return;
    this.#match.leave(this.#match.seatOf(member.account), removal && true);
  }

  answer(member: Member, index: number, text: string, accepted: () => void): void {
    if (member === this.#room.host) throw new QuizzleError('invalid-request', 'host-does-not-answer');
    this.#match.act(this.#match.seatOf(member.account), { kind: 'answer', index, text }, () => {});
    member.hasPlayed = true;
    // The answer that closes a word is acknowledged together with the verdicts.
    if (this.saving) this.saving.then(accepted);
    else accepted();
  }

  run(command: string, { phase = this.#phase, index = this.#index }: CommandTarget = {}): void {
    const hasMovedOn = phase !== this.#phase || index !== this.#index;
    if (hasMovedOn && (command === 'next' || command === 'skip')) return;
    if (command === 'end') this.#match.stop(true);
    else this.#match.act(SPECTATOR, { kind: 'move', move: command }, () => {});
  }

  lockChanged(): void {
    this.#showHost();
  }

  stop(byHost?: true): void {
    this.#match.stop(byHost);
  }

  /** Words would otherwise close while nobody can answer them. The host resumes the quiz. */
  suspend(): void {
    if (!this.#match.isOver) this.run('pause');
  }

  unsavedView(account: string): ServerEvent<'room'> | undefined {
    const view = this.#endedViewFor?.(account);
    return view && this.#marked(view);
  }

  show(seat: number, event: GameEvent): void {
    if (event.event !== 'room') return;
    const room = this.#room;
    if (event.phase !== this.#phase) room.notePhase(event.phase);
    this.#phase = event.phase;
    this.#index = event.index;
    const isTimed = event.phase !== 'lobby' && !event.paused;
    if (seat === SPECTATOR)
      this.#endsAt = isTimed ? this.#services.clock.now() + event.remainingMs : undefined;
    const member =
      seat === SPECTATOR ? room.host : room.members.get(this.#match.participants[seat]?.account ?? '');
    const { code, settings } = room.stored;
    const host = event.host && { ...event.host, locked: room.isLocked };
    if (member?.player) this.#tell(member.player, { ...event, code, letters: settings.letters, host });
  }

  checkpoint(result: MatchResult): void {
    const { store, reportBug } = this.#services;
    this.#hasResults ||= result.cards.length > 0;
    if (!this.#hasResults) return;
    // If the write fails the quiz goes on, and the next write holds this word too.
    const failed = (error: unknown) => {
      publicError(error, reportBug);
      return false;
    };
    this.#holdEventsFor(store.saveDraft(result).then(() => true, failed));
  }

  /** A quiz that ends before its first word has closed goes into nobody's history. */
  finished(result: MatchResult): void {
    const room = this.#room;
    const players = [...room.members.values()].flatMap(({ player }) => player ?? []);
    const isKept = this.#hasResults || result.cards.length > 0;
    const viewFor = endedViews(room.stored, result, () => summaryOf([result]));
    this.#endedViewFor = viewFor;
    this.#holdEventsFor(room.storeAsEnded(isKept ? result : undefined));
    for (const player of players) {
      const view = viewFor(player.name);
      if (view) this.#tell(player, isKept ? view : { ...view, match: undefined });
    }
  }

  crashed(bug: unknown): void {
    const { code: _, ...reason } = publicError(bug, this.#services.reportBug).toJSON();
    this.#room.close(reason);
  }

  #showHost(): void {
    // The rules' view has the time that was left at their last step.
    const left = this.timer && { remainingMs: this.timer.remainingMs };
    for (const event of this.#match.look(SPECTATOR)) this.show(SPECTATOR, { ...event, ...left });
  }

  /** The host must know if what they see is not on disk. Until it is, a player has no report to open. */
  #marked(view: ServerEvent<'room'>): ServerEvent<'room'> {
    if (!this.#isUnsaved) return view;
    return { ...view, match: undefined, host: view.host && { ...view.host, unsaved: true } };
  }

  #tell(player: Player, event: ServerEvent<'room'>): void {
    if (this.#held) this.#held.events.push([player, event]);
    else player.tell(this.#marked(event));
  }

  /** Nobody sees a word's verdicts, or the end, before they are on disk, or the write has failed. */
  #holdEventsFor(write: Promise<boolean>): void {
    const events: [Player, ServerEvent<'room'>][] = [];
    const saved = Promise.all([this.#held?.saved, write]).then(([, isSaved]) => {
      this.#isUnsaved = !isSaved;
      if (this.#held?.events === events) this.#held = undefined;
      // A player who has been removed meanwhile, or has moved to another connection, has heard so and gets no more.
      for (const [player, event] of events)
        if (this.#room.isClosed || this.#room.memberOn(player)) player.tell(this.#marked(event));
    });
    this.#held = { saved, events };
  }
}

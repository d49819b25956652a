import { ClientModel } from '../../src/client/model/client-model.js';
import type { Invitation } from '../../src/client/model/invitations.js';
import { loadGames } from '../../src/client/model/match.js';
import { followServerTime } from '../../src/client/model/server-time.js';
import type { Client, QuizzleError, ServerEvent } from '../../src/index.js';
import type { Prompt, Screen } from '../screen/screen.js';
import { hasAlerts } from '../settings.js';
import { green, yellow } from '../style.js';
import { alertText, urgentView, waitingView } from '../views/invitations.js';
import { friendAddedView } from '../views/people.js';
import { AppealOffer } from './appeal-offer.js';

/** `null` is the end of the input, and `undefined` means that something else happened first. */
export type Input = string | null | undefined;

/**
 * A screen, and the model that it draws. Events reach the model one at a time, while a command waits in
 * `next`. So each command reads top to bottom, and a script gets its lines in the server's order.
 */
export class Terminal {
  readonly model: ClientModel;
  readonly appeals: AppealOffer;
  /** The user who is logged in. */
  name = '';
  /** The invitation that a prompt is asking about. */
  asked: Invitation | undefined;
  /** A room keeps its own prompt, at which `/accept` and `/refuse` answer an invitation. */
  isInRoom = false;
  readonly #events: ServerEvent[] = [];
  #closeReason: QuizzleError | undefined;
  #wake = () => {};

  /** `prefix` is what the player types before a command. */
  constructor(
    readonly client: Client,
    readonly screen: Screen,
    readonly json: boolean,
    readonly prefix: string,
  ) {
    const request = client.request.bind(client);
    this.model = new ClientModel(request);
    // Only a live screen draws countdowns.
    if (screen.isLive) client.closed.then(followServerTime(this.model, request));
    this.appeals = new AppealOffer(client, this.model, (text) => this.note(text));
    this.model.subscribe(() => this.#wake());
    screen.banner = () => this.#banner();
    client.onAny((event) => {
      if (event.event === 'invitation' && hasAlerts()) screen.ring(alertText(event));
      this.#events.push(event);
      this.#wake();
    });
    client.onConnection((isConnected) =>
      screen.note(isConnected ? green('Connected again.') : yellow('The connection was lost. Trying again…')),
    );
    client.closed.then((reason) => {
      this.#closeReason = reason;
      this.#wake();
    });
  }

  get hasEvents(): boolean {
    return this.#events.length > 0;
  }

  /** One line of JSON for a script, or text, if there is any, for a person. */
  show(event: object, text?: string): void {
    if (this.json) this.screen.print(JSON.stringify(event));
    else if (text !== undefined) this.screen.print(text);
  }

  /** A remark that a script does not need. */
  note(text: string): void {
    if (!this.json) this.screen.note(text);
  }

  /**
   * Waits for a change of the model, or for a line if there is a `prompt`. Events go first.
   * Throws once the connection is gone.
   */
  async next(prompt?: string | Prompt, timeoutMs?: number): Promise<Input> {
    const { model, screen } = this;
    const { version } = model;
    for (let hasTimedOut = false; ; ) {
      const event = this.#events.shift();
      if (event) return void (await this.#apply(event));
      if (this.#closeReason) throw this.#closeReason;
      screen.prompt(typeof prompt === 'string' ? { text: prompt } : prompt);
      const line = prompt === undefined ? undefined : screen.takeLine();
      if (line !== undefined) screen.prompt(undefined);
      if (!this.json && line?.trim() === '/appeal') return void (await this.appeals.send());
      if (line !== undefined || hasTimedOut || model.version !== version) return line;
      let timer: NodeJS.Timeout | undefined;
      hasTimedOut = await new Promise<boolean>((resolve) => {
        this.#wake = screen.onInput = () => resolve(false);
        if (timeoutMs !== undefined) timer = setTimeout(resolve, timeoutMs, true);
      });
      clearTimeout(timer);
    }
  }

  /** Waits for a line, but only for as long as `isWanted` holds. */
  async readLine(prompt: string | undefined, isWanted: () => boolean, timeoutMs?: number): Promise<Input> {
    let line: Input;
    while (line === undefined && isWanted()) line = await this.next(prompt, timeoutMs);
    this.screen.prompt(undefined);
    return line;
  }

  async waitUntil(isDone: () => unknown): Promise<void> {
    while (!isDone()) await this.next();
  }

  #banner(): string[] {
    const { invitations, isPlaying } = this.model;
    const { urgent } = invitations;
    const answersHere = this.isInRoom && !isPlaying;
    if (urgent && answersHere) return [urgentView(urgent)];
    const command = this.prefix ? `\`${this.prefix}wait\`` : '`invitations` in the lobby';
    return waitingView(
      invitations.waiting.filter((each) => each !== this.asked),
      answersHere ? '/accept or /refuse.' : `${command} opens it.`,
    );
  }

  async #apply(event: ServerEvent): Promise<void> {
    if (event.event === 'matchStarted') await loadGames();
    this.model.take(event);
    // A new friend needs no answer, and so is shown whatever the player is doing.
    for (const name of this.model.notices.newFriends) {
      this.screen.note(friendAddedView(name));
      this.model.notices.dismissFriend(name);
    }
  }
}

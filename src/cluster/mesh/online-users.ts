import { type Applicant, checkMayReplace } from '../../server/logins.js';
import { NODE_ID_LENGTH } from '../../storage/redis/keys.js';
import type { Bus } from './bus.js';
import type { ToAll } from './messages.js';

/** Who is online anywhere. Each node has a copy. A login's *tag* is its node's id, then its number and client as JSON. */
export class OnlineUsers {
  readonly #bus: Bus;
  #tags = new Map<string, string>();
  /** What ends each online login of this node when another replaces it, by the login's tag. */
  readonly #whenReplaced = new Map<string, () => void>();
  #count = 0;

  constructor(bus: Bus) {
    this.#bus = bus;
  }

  has(name: string): boolean {
    return this.#tags.has(name);
  }

  /** Throws if the applicant may not replace the user's online login. `own` is the tag of their own connection's login. */
  check(applicant: Applicant, own: string | undefined): void {
    const tag = this.#tags.get(applicant.name);
    if (tag && tag !== own) checkMayReplace(applicant, loginOf(tag));
  }

  /** Puts a user online, and resolves to the new login's tag. */
  async arrive(applicant: Applicant, replaced: () => void): Promise<string> {
    const tag = this.#bus.id + JSON.stringify({ number: ++this.#count, client: applicant.client });
    this.#whenReplaced.set(tag, replaced);
    try {
      for (let expected = ''; ; checkMayReplace(applicant, loginOf(expected))) {
        expected = await this.#bus.ask<string>('arrive', applicant.name, expected, tag);
        if (!expected) return tag;
      }
    } catch (error) {
      this.#whenReplaced.delete(tag);
      throw error;
    }
  }

  depart(name: string, tag: string): void {
    this.#whenReplaced.delete(tag);
    this.#bus.write('depart', name, tag);
  }

  /** `online` is each name and then its tag. */
  reset(online: string[]): void {
    this.#tags = new Map();
    for (let at = 0; at < online.length; at += 2)
      this.#tags.set(online[at] as string, online[at + 1] as string);
  }

  receive(message: Extract<ToAll, { kind: 'arrived' | 'departed' }>): void {
    if (message.kind === 'departed') this.#tags.delete(message.name);
    else {
      this.#tags.set(message.name, message.tag);
      this.#whenReplaced.get(message.previous)?.();
    }
  }

  /** Takes the users of dead nodes offline, and returns their names. */
  clear(isLive: (node: string) => boolean): string[] {
    const stranded = [...this.#tags].filter(([, tag]) => !isLive(tag.slice(0, NODE_ID_LENGTH)));
    for (const [name, tag] of stranded) this.depart(name, tag);
    return stranded.map(([name]) => name);
  }
}

function loginOf(tag: string): { client: string | undefined } {
  return JSON.parse(tag.slice(NODE_ID_LENGTH));
}

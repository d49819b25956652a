import { type Applicant, checkMayReplace } from '../../server/logins.js';
import { NODE_ID_LENGTH } from '../../storage/redis/keys.js';
import type { Bus } from './bus.js';
import type { ToAll } from './messages.js';

/** Who is online anywhere. Each node has a copy. A login's *mark* is its node's id, then its number and client as JSON. */
export class Roster {
  readonly #bus: Bus;
  #marks = new Map<string, string>();
  /** By mark, for the logins of this node. */
  readonly #whenReplaced = new Map<string, () => void>();
  #count = 0;

  constructor(bus: Bus) {
    this.#bus = bus;
  }

  has(name: string): boolean {
    return this.#marks.has(name);
  }

  /** `own` is the mark that they are giving up. */
  check(applicant: Applicant, own: string | undefined): void {
    const mark = this.#marks.get(applicant.name);
    if (mark && mark !== own) checkMayReplace(applicant, loginOf(mark));
  }

  /** Resolves to their mark. */
  async arrive(applicant: Applicant, replaced: () => void): Promise<string> {
    const mark = this.#bus.id + JSON.stringify({ number: ++this.#count, client: applicant.client });
    this.#whenReplaced.set(mark, replaced);
    try {
      for (let expected = ''; ; checkMayReplace(applicant, loginOf(expected))) {
        expected = await this.#bus.ask<string>('arrive', applicant.name, expected, mark);
        if (!expected) return mark;
      }
    } catch (error) {
      this.#whenReplaced.delete(mark);
      throw error;
    }
  }

  depart(name: string, mark: string): void {
    this.#whenReplaced.delete(mark);
    this.#bus.write('depart', name, mark);
  }

  /** `online` is each name and then its mark. */
  reset(online: string[]): void {
    this.#marks = new Map();
    for (let at = 0; at < online.length; at += 2)
      this.#marks.set(online[at] as string, online[at + 1] as string);
  }

  receive(message: Extract<ToAll, { kind: 'arrived' | 'departed' }>): void {
    if (message.kind === 'departed') this.#marks.delete(message.name);
    else {
      this.#marks.set(message.name, message.mark);
      this.#whenReplaced.get(message.previous)?.();
    }
  }

  /** Takes those of dead nodes offline, and returns their names. */
  clear(isLive: (node: string) => boolean): string[] {
    const stranded = [...this.#marks].filter(([, mark]) => !isLive(mark.slice(0, NODE_ID_LENGTH)));
    for (const [name, mark] of stranded) this.depart(name, mark);
    return stranded.map(([name]) => name);
  }
}

function loginOf(mark: string): { client: string | undefined } {
  return JSON.parse(mark.slice(NODE_ID_LENGTH));
}

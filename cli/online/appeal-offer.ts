import { messageOf } from '../../src/base/failure.js';
import { printable } from '../../src/base/text.js';
import { sendAppeal } from '../../src/client/model/appeal.js';
import type { ClientModel } from '../../src/client/model/client-model.js';
import type { Client, Request } from '../../src/index.js';
import { dim, red } from '../style.js';
import { appealView } from '../views/appeals.js';

/** Lets a player type `/appeal` at any prompt, for the latest answer that was marked wrong. */
export class AppealOffer {
  #latest: Request<'appeal'> | undefined;

  constructor(
    private readonly client: Client,
    private readonly model: ClientModel,
    private readonly note: (text: string) => void,
  ) {}

  /** Hears of each verdict. Returns a line to put after the first wrong one, and else an empty text. */
  offer({ verdict }: { verdict?: string }, wanted: Request<'appeal'>): string {
    if (verdict !== 'wrong') return '';
    const isFirst = !this.#latest;
    this.#latest = wanted;
    return isFirst ? `\n${dim('  Was your answer right? Type /appeal.')}` : '';
  }

  async send(): Promise<void> {
    const { client, model, note } = this;
    if (!this.#latest) return note('There is no wrong answer to appeal.');
    const sent = sendAppeal(model, client.request.bind(client), this.#latest).then(
      (reply) => note(appealView(reply)),
      (error) => note(red(printable(messageOf(error)))),
    );
    if (model.isPlaying) note('Your answer will be sent when the match is over.');
    else await sent;
  }
}

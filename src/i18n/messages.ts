import { en } from './en.js';
import { formatterFor, type Params, type Text } from './format.js';

export type MessageId = keyof typeof en;
/** A text whose id is known to be in the catalogue. */
export type Message = Text<MessageId>;

export function message(id: MessageId, params?: Params): Message {
  return { id, params };
}

const format = formatterFor(en);

/** For the terminal, the log and the protocol, which are always in English. */
export function inEnglish({ id, params }: Message): string {
  return format(id, params);
}

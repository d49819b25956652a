import { excerpt, printable } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import { MAX_NICKNAME_LENGTH } from '../../protocol/rooms.js';
import { tidy } from '../../words/spelling.js';

const NAME = /^(?:\p{L}\p{M}{0,4}|[\p{Nd}_.-]){2,24}$/u;
// Unicode counts some invisible characters as letters or marks; they would let one name pass for another.
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;

export const NAME_RULE = 'A name has 2 to 24 letters, digits, "_", "-" or ".".';

export function isName(text: string): boolean {
  return NAME.test(text) && !INVISIBLE.test(text);
}

/** Starts the name that a guest's token stands for. The space keeps it from being a user's. */
export const GUEST_PREFIX = 'Guest ';

export function isGuestName(name: string): boolean {
  return name.startsWith(GUEST_PREFIX);
}

/** A new name as it is stored. */
export function checkedName(typed: string): string {
  const name = typed.normalize('NFC');
  if (!isName(name)) throw new QuizzleError('invalid-request', 'bad-name', { name: excerpt(typed) });
  return name;
}

/** A name in a room. It may hold spaces and emoji, but nothing that hides or that drives a terminal. */
export function checkedNickname(typed: string): string {
  const nickname = tidy(typed);
  const isPlain = printable(nickname) === nickname && nickname.isWellFormed() && !/\p{M}{5}/u.test(nickname);
  const isVisible =
    /[\p{L}\p{N}\p{So}]/u.test(nickname) &&
    !INVISIBLE.test(nickname.replace(/(?<=\p{Emoji})(?:\uFE0F?\u200D|\uFE0F)/gu, ''));
  if (isPlain && isVisible && [...nickname].length <= MAX_NICKNAME_LENGTH) return nickname;
  throw new QuizzleError('invalid-request', 'bad-nickname', { most: MAX_NICKNAME_LENGTH });
}

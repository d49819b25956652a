import { quoted } from '../base/text.js';
import { QuizzleError } from '../protocol/errors.js';

const NAME = /^(?:\p{L}\p{M}{0,4}|[\p{Nd}_.-]){2,24}$/u;
// Unicode counts some invisible characters as letters or marks; they would let one name pass for another.
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;

export const NAME_RULE = 'A name has 2 to 24 letters, digits, "_", "-" or ".".';

export function isName(text: string): boolean {
  return NAME.test(text) && !INVISIBLE.test(text);
}

/** A new name as it is stored. */
export function checkedName(typed: string): string {
  const name = typed.normalize('NFC');
  if (!isName(name))
    throw new QuizzleError('invalid-request', `${quoted(typed)} cannot be a name. ${NAME_RULE}`);
  return name;
}

import * as v from 'valibot';
import { fieldFault } from '../field-fault.js';
import { DEFAULT_MODE, DIFFICULTIES, MAX_MAP_LENGTH } from '../games.js';
import { LANGUAGE_CODE, MAX_CARDS, MAX_LEVEL, MAX_SECONDS, MAX_WORDS } from '../types.js';

export const text = (max = 200) =>
  v.pipe(v.string(fieldFault('field-not-string')), v.maxLength(max, fieldFault('field-too-long', { max })));
export const yesOrNo = v.boolean(fieldFault('field-not-boolean'));
export const flag = (fallback: boolean) => v.optional(yesOrNo, fallback);
export const whole = (min: number, max: number) => {
  const rule = fieldFault('field-out-of-range', { min, max });
  return v.pipe(v.number(rule), v.integer(rule), v.minValue(min, rule), v.maxValue(max, rule));
};
export const password = v.pipe(text(1024), v.nonEmpty(fieldFault('field-empty')));
export const device = v.optional(text());
/** A client that gives itself an id also promises to answer each `heartbeat`. */
export const client = v.optional(text(64));
export const language = v.pipe(text(), v.regex(LANGUAGE_CODE, fieldFault('field-not-language')));
export const level = v.optional(whole(1, MAX_LEVEL));
export const difficulty = v.optional(
  v.picklist(DIFFICULTIES, fieldFault('field-not-a-choice', { choices: DIFFICULTIES.join(', ') })),
);
export const offset = v.optional(whole(0, 2 ** 31), 0);
export const list = <Item extends v.GenericSchema>(item: Item, max = MAX_CARDS) =>
  v.pipe(
    v.array(item, fieldFault('field-not-list')),
    v.maxLength(max, fieldFault('field-too-many-items', { max })),
  );
export const record = <Fields extends v.ObjectEntries>(fields: Fields) =>
  v.object(fields, fieldFault('field-malformed'));
export const turn = whole(0, 2 ** 31);
export const matchRequest = {
  deck: v.optional(text()),
  level,
  words: v.optional(whole(1, MAX_WORDS)),
  seconds: v.optional(whole(1, MAX_SECONDS)),
  mode: v.optional(text(), DEFAULT_MODE),
  classic: flag(false),
  strict: v.optional(yesOrNo),
  map: v.optional(text(MAX_MAP_LENGTH)),
};

import * as v from 'valibot';
import { DEFAULT_MODE, MAX_MAP_LENGTH } from '../games.js';
import { LANGUAGE_CODE, MAX_CARDS, MAX_LEVEL, MAX_SECONDS, MAX_WORDS } from '../types.js';

export const text = (max = 200) =>
  v.pipe(v.string('must be a string'), v.maxLength(max, `must be at most ${max} characters long`));
export const yesOrNo = v.boolean('must be true or false');
export const flag = (fallback: boolean) => v.optional(yesOrNo, fallback);
export const whole = (min: number, max: number) => {
  const rule = `must be a whole number from ${min} to ${max}`;
  return v.pipe(v.number(rule), v.integer(rule), v.minValue(min, rule), v.maxValue(max, rule));
};
export const password = v.pipe(text(1024), v.nonEmpty('must not be empty'));
export const device = v.optional(text());
/** A client that gives itself an id also promises to answer each `heartbeat`. */
export const client = v.optional(text(64));
export const language = v.pipe(
  text(),
  v.regex(LANGUAGE_CODE, 'must be a language code such as it, en or pt-BR'),
);
export const level = v.optional(whole(1, MAX_LEVEL));
export const offset = v.optional(whole(0, 2 ** 31), 0);
export const list = <Item extends v.GenericSchema>(item: Item, max = MAX_CARDS) =>
  v.pipe(v.array(item, 'must be a list'), v.maxLength(max, `must have at most ${max} items`));
export const record = <Fields extends v.ObjectEntries>(fields: Fields) =>
  v.object(fields, 'is missing or malformed');
export const turn = whole(0, 2 ** 31);
export const matchRequest = {
  deck: v.optional(text()),
  level,
  words: v.optional(whole(1, MAX_WORDS)),
  seconds: v.optional(whole(1, MAX_SECONDS)),
  mode: v.optional(text(), DEFAULT_MODE),
  classic: flag(false),
  map: v.optional(text(MAX_MAP_LENGTH)),
};

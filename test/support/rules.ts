import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from '../../src/base/random.js';
import { atOnce } from '../../src/base/work.js';
import { choicesFor } from '../../src/games/choices.js';
import { modeNamed } from '../../src/games/modes.js';
import { ROOT } from './basics.js';

export const USUAL_MAP = readFileSync(join(ROOT, 'data/maps/tanks.txt'), 'utf8');
export const CARDS = [...'abcdefghijkl'].map((letter) => ({
  word: `parola ${letter}`,
  answers: [`secret${letter.repeat(4)}`],
}));

export const answerTo = (word) => CARDS.find((card) => card.word === word)?.answers[0];

export function setupFor(name, { seats = 2, classic = false, seed = 0.5, ...more } = {}) {
  const mode = modeNamed(name);
  const cards = classic ? [] : CARDS;
  const judging = { from: 'it', to: 'en' };
  return {
    match: 'm',
    players: Array.from({ length: seats }, (_, seat) => `player${seat}`),
    cards,
    choices:
      mode.offersChoices && !classic ? atOnce(choicesFor(cards, [], judging, seeded(seed))) : undefined,
    judging,
    seconds: mode.seconds,
    seed,
    map: mode.checkMap && USUAL_MAP,
    ...more,
  };
}

/** A mode's rules, stepped by hand. */
export function gameOf(name, terms) {
  const { rules } = modeNamed(name);
  let now = 0;
  return {
    state: rules.start(setupFor(name, terms), now),
    get board() {
      return this.state.board;
    },
    get outcomes() {
      return rules.result(this.state)?.map(({ outcome }) => outcome);
    },
    take(input) {
      const { state, reply } = rules.step(this.state, input, now);
      this.state = state;
      return reply;
    },
    move(seat, move, more) {
      return this.take({ kind: 'act', seat, action: { kind: 'move', move, ...more } });
    },
    /** On to the next tick, or to the end of the turn. */
    wake(times = 1) {
      for (let count = 0; count < times; count++) {
        now = rules.wakeAt(this.state);
        this.take({ kind: 'wake' });
      }
    },
    arrange(fields) {
      this.state = { ...this.state, board: { ...this.board, ...fields } };
      return this;
    },
  };
}

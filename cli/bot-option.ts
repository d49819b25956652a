import { InvalidArgumentError } from 'commander';
import { DEFAULT_DIFFICULTY, DIFFICULTIES, type Difficulty } from '../src/protocol/games.js';

export const BOT_OPTION = [
  '--bot [difficulty]',
  `play a bot instead: ${DIFFICULTIES.join(', ')} (default: ${DEFAULT_DIFFICULTY}); scores stay as they are`,
  (text: string): Difficulty => {
    const difficulty = DIFFICULTIES.find((each) => each === text);
    if (difficulty) return difficulty;
    throw new InvalidArgumentError(
      `It must be one of ${DIFFICULTIES.join(', ')}. To challenge a friend, leave out --bot.`,
    );
  },
] as const;

/** The fields of a `challenge` that the option's value stands for. */
export function botRequestOf(bot: Difficulty | true | undefined) {
  return typeof bot === 'string' ? { bot: true, difficulty: bot } : { bot };
}

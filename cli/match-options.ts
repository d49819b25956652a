import type { Command } from 'commander';
import { modeTitle } from '../src/games/titles.js';
import { inEnglish } from '../src/i18n/messages.js';
import { reverseOf } from '../src/protocol/deck-names.js';
import { MAX_LEVEL, MAX_WORDS, type Request } from '../src/protocol/messages.js';
import { UsageError } from './failure.js';
import { wholeNumber } from './options.js';

export const LEVEL_OPTION = [
  '--level <level>',
  `only the words of one level, 1 to ${MAX_LEVEL}`,
  wholeNumber(1, MAX_LEVEL),
] as const;

export const REVERSE_OPTION = ['--reverse', 'the deck the other way round'] as const;
export const STRICT_OPTION = [
  '--strict',
  'require articles, accents, spelling, reflexive pronouns and all listed forms',
] as const;

/** Turns `--reverse` into the name of the reversed deck. */
export function withDirection<Options extends { deck?: string }>({
  reverse,
  ...options
}: Options & { reverse?: boolean }): Options {
  return { ...options, deck: reverse ? reverseOf(options.deck ?? '') : options.deck } as Options;
}

/** What a challenge, a quick match and a room are all asked for with. The server fills in the rest. */
export function withMatchOptions(
  command: Command,
  defaults: { mode: string; words: string; seconds: string },
  mostSeconds: number,
): Command {
  return command
    .option('--mode <mode>', `the game, as \`modes\` lists them (default: ${defaults.mode})`)
    .option('--classic', 'the plain game, without words')
    .option('--map <file>', 'a map of your own, in a mode that has one')
    .option('--deck <deck>', "the deck (default: the server's, usually it-en)")
    .option(...LEVEL_OPTION)
    .option(...REVERSE_OPTION)
    .option(...STRICT_OPTION)
    .option(
      '--words <count>',
      `how many words, up to ${MAX_WORDS} (default: ${defaults.words})`,
      wholeNumber(1, MAX_WORDS),
    )
    .option('--seconds <count>', `the time (default: ${defaults.seconds})`, wholeNumber(1, mostSeconds));
}

/** The request that these options ask for: a map's text takes the place of its path. */
export async function matchRequestOf<Options extends Request<'quick'>>(given: Options): Promise<Options> {
  const options = withDirection(given);
  const { map: path, mode } = options;
  if (path === undefined) return options;
  if (mode === undefined) throw new UsageError('map-needs-mode');
  const [{ readText }, { modeNamed }] = await Promise.all([
    import('../src/words/lists/file.js'),
    import('../src/games/modes.js'),
  ]);
  const { checkMap } = modeNamed(mode);
  if (!checkMap) throw new UsageError('map-option-unused', { title: inEnglish(modeTitle(mode)) });
  return { ...options, map: await readText(path, checkMap) };
}

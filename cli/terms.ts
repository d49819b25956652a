import type { Command } from 'commander';
import { modeTitle } from '../src/games/titles.js';
import { inEnglish } from '../src/i18n/messages.js';
import { MAX_LEVEL, MAX_WORDS, type Request } from '../src/protocol/messages.js';
import { UsageError } from './failure.js';
import { wholeNumber } from './options.js';

export const LEVEL_OPTION = [
  '--level <level>',
  `only the words of one level, 1 to ${MAX_LEVEL}`,
  wholeNumber(1, MAX_LEVEL),
] as const;

/** What a challenge, a quick match and a room are all asked for with. The server fills in the rest. */
export function withTerms(
  command: Command,
  usual: { mode: string; words: string; seconds: string },
  mostSeconds: number,
): Command {
  return command
    .option('--mode <mode>', `the game, as \`modes\` lists them (default: ${usual.mode})`)
    .option('--classic', 'the plain game, without words')
    .option('--map <file>', 'a map of your own, in a mode that has one')
    .option('--deck <deck>', "the deck (default: the server's, usually it-en)")
    .option(...LEVEL_OPTION)
    .option(
      '--words <count>',
      `how many words, up to ${MAX_WORDS} (default: ${usual.words})`,
      wholeNumber(1, MAX_WORDS),
    )
    .option('--seconds <count>', `the time (default: ${usual.seconds})`, wholeNumber(1, mostSeconds));
}

/** Puts a map's text in the place of its path. */
export async function withMapRead<Terms extends Request<'quick'>>(terms: Terms): Promise<Terms> {
  const { map: path, mode } = terms;
  if (path === undefined) return terms;
  if (mode === undefined) throw new UsageError('Name the --mode that the map is for.');
  const [{ readText }, { modeNamed }] = await Promise.all([
    import('../src/words/lists/file.js'),
    import('../src/games/modes.js'),
  ]);
  const { checkMap } = modeNamed(mode);
  if (!checkMap) throw new UsageError(`${inEnglish(modeTitle(mode))} takes no map.`);
  return { ...terms, map: await readText(path, checkMap) };
}

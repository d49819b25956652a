import { type Command, InvalidArgumentError } from 'commander';
import { messageOf } from '../src/base/failure.js';
import { formatAddress, parseAddress } from '../src/protocol/address.js';
import {
  DEFAULT_SECONDS,
  DEFAULT_WORDS,
  MAX_SECONDS,
  MAX_WORDS,
  type Request,
} from '../src/protocol/messages.js';
import { UsageError } from './failure.js';

export interface ClientOptions {
  server?: string;
  as?: string;
  json?: boolean;
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function serverAddress(text: string): string {
  try {
    return formatAddress(parseAddress(text));
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

export type ChallengeOptions = Omit<Request<'challenge'>, 'name'>;

/** Shared by the `challenge` command and its namesake inside `play`. */
export function withChallengeOptions(command: Command): Command {
  return command
    .argument('[name]', 'a friend who is online')
    .option('--bot', 'play against a bot instead; scores stay as they are')
    .option('--deck <deck>', "the deck (default: the server's, usually it-en)")
    .option(
      '--words <count>',
      `how many words, up to ${MAX_WORDS} (default: ${DEFAULT_WORDS})`,
      wholeNumber(1, MAX_WORDS),
    )
    .option('--seconds <count>', `the match time (default: ${DEFAULT_SECONDS})`, wholeNumber(1, MAX_SECONDS))
    .option('--mode <mode>', 'the game (default: duel)');
}

export function challengeRequest(name: string | undefined, options: ChallengeOptions): Request<'challenge'> {
  const { bot = false, deck, words, seconds, mode } = options;
  if (bot === (name !== undefined)) throw new UsageError("Give either a friend's name or --bot.");
  return { name, bot, deck, words, seconds, mode };
}

import type { CommanderError } from 'commander';
import { messageOf } from '../src/base/failure.js';
import { printable } from '../src/base/text.js';
import type { Params } from '../src/i18n/format.js';
import { type Client, type ErrorCode, QuizzleError } from '../src/index.js';
import { explanation, type Reason } from '../src/protocol/errors.js';
import { SHELL_PREFIX } from './output.js';

/** The command line itself is wrong. */
export class UsageError extends QuizzleError {
  constructor(reason: Reason, params?: Params) {
    super('invalid-request', reason, params);
  }
}

export function usageErrorFrom(error: CommanderError, place: 'shell' | 'lobby'): UsageError {
  if (error.code === 'commander.help')
    return new UsageError('bad-usage', { detail: { id: 'command-missing' }, place });
  const sentence = error.message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase());
  return new UsageError('bad-usage', {
    detail: sentence.replace(/\n/g, ' ').replace(/(?<![.)])$/, '.'),
    place,
  });
}

const NEXT_STEPS: Partial<Record<ErrorCode, (run: (command: string) => string) => string>> = {
  'no-server': () => 'Start one with `wordquizzle serve`.',
  'tls-required': () => 'Give the --fingerprint that the server printed.',
  'name-taken': (run) => `Pick another, or if it is yours, ${run('login NAME')}.`,
  'not-registered': (run) => `Create the account with ${run('register NAME')}.`,
  'wrong-password': () => 'Try again.',
  'not-logged-in': (run) => `Log in with ${run('login NAME')}, or sign up with ${run('register NAME')}.`,
  'unknown-user': () => 'Check the spelling, or ask them to register.',
  'unknown-deck': (run) => `${run('deck list')} shows the decks.`,
  'not-friends': (run) => `${run('friends add NAME')} makes you friends.`,
  offline: (run) =>
    `Ask them to run \`wordquizzle\`. In a duel you can play your turn now, with ${run('challenge NAME --later')}.`,
  'translation-failed': () => 'Try again later, or use words that have their translations.',
  'deck-exists': () => 'Pick another --name, or add --replace.',
};

/** For these, the usual next step of their code would mislead: a nickname is no account, and waiting mends no setting. */
const WITHOUT_NEXT_STEP: Reason[] = [
  'nickname-taken',
  'nobody-in-room-called',
  'translation-off',
  'translation-pair-refused',
  'translation-key-refused',
];

function nextStepAfter(
  { code, reason, params: { cause } }: QuizzleError,
  prefix: string,
): string | undefined {
  if (WITHOUT_NEXT_STEP.includes(typeof cause === 'object' ? (cause.id as Reason) : reason)) return undefined;
  return NEXT_STEPS[code]?.((command) => `\`${prefix}${command}\``);
}

/** The cause, and what to do next. Inside `play`, commands are typed without the program's name. */
export function explain(error: unknown, prefix = SHELL_PREFIX): string {
  const nextStep = error instanceof QuizzleError && nextStepAfter(error, prefix);
  return printable(nextStep ? `${messageOf(error)} ${nextStep}` : messageOf(error));
}

export function reportFailure(error: unknown, json: boolean): void {
  const cause =
    error instanceof QuizzleError
      ? error.toJSON()
      : { code: 'failed', ...explanation('local-failure', { detail: messageOf(error) }) };
  const message = explain(error);
  if (json) process.stdout.write(`${JSON.stringify({ error: { ...cause, message } })}\n`);
  else process.stderr.write(`${message}\n`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
}

/** A refusal leaves the connection usable, so the interactive client carries on. */
export function isRefusal(error: unknown, client: Client): error is QuizzleError {
  return error instanceof QuizzleError && !client.isClosed;
}

import { InvalidArgumentError } from 'commander';
import { messageOf } from '../src/base/failure.js';
import type { ConnectOptions } from '../src/index.js';
import { formatAddress, parseAddress } from '../src/protocol/address.js';
import { parseFingerprint } from '../src/protocol/fingerprint.js';
import { LANGUAGE_CODE } from '../src/protocol/messages.js';

export interface ClientOptions {
  server?: string;
  fingerprint?: string;
  as?: string;
  json?: boolean;
  transport?: ConnectOptions['transport'];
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

export function fingerprint(text: string): string {
  const digits = parseFingerprint(text);
  if (digits) return digits;
  throw new InvalidArgumentError('It must be the 64 hex digits that the server prints when it starts.');
}

export function languageCode(text: string): string {
  const code = text.replace(/^[a-z]+/i, (language) => language.toLowerCase());
  if (LANGUAGE_CODE.test(code)) return code;
  throw new InvalidArgumentError('It must be a language code such as it, en or pt-BR.');
}

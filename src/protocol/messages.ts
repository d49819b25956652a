import type * as v from 'valibot';
import { accounts } from './requests/accounts.js';
import { admin } from './requests/admin.js';
import { appeals } from './requests/appeals.js';
import { assignments } from './requests/assignments.js';
import { classes } from './requests/classes.js';
import { daily } from './requests/daily.js';
import { decks } from './requests/decks.js';
import type { Traits } from './requests/declare.js';
import { friends } from './requests/friends.js';
import { invitations } from './requests/invitations.js';
import { learning } from './requests/learning.js';
import { matches } from './requests/matches.js';
import { ratings } from './requests/ratings.js';
import { registration } from './requests/registration.js';
import { rooms } from './requests/rooms.js';
import { transfer } from './requests/transfer.js';

export * from './events.js';
export * from './types.js';

export const OK = 1;
export const ERROR = 2;
/** A piece of a tunnel's stream. It travels only in a datagram. */
export const SEGMENT = 5;

/** The message table: each request's type, fields, reply and traits. */
export const REQUESTS = {
  ...accounts,
  ...registration,
  ...friends,
  ...ratings,
  ...decks,
  ...appeals,
  ...learning,
  ...daily,
  ...matches,
  ...invitations,
  ...rooms,
  ...classes,
  ...transfer,
  ...assignments,
  ...admin,
};

export type RequestName = keyof typeof REQUESTS;
/** A request's payload as a client writes it. */
export type Request<Name extends RequestName> = v.InferInput<(typeof REQUESTS)[Name]['schema']>;
/** The same, checked and with its defaults filled in. */
export type CheckedRequest<Name extends RequestName> = v.InferOutput<(typeof REQUESTS)[Name]['schema']>;
export type Reply<Name extends RequestName> = (typeof REQUESTS)[Name]['reply'];

/** The requests that are handled in a player's lobby. */
export type LobbyRequest = {
  [Name in RequestName]: (typeof REQUESTS)[Name]['traits'] extends { lobby: string } ? Name : never;
}[RequestName];

export function traitsOf(name: RequestName): Traits {
  return REQUESTS[name].traits;
}

export function namesByType<Name extends string>(table: Record<Name, { type: number }>): Map<number, Name> {
  return new Map((Object.keys(table) as Name[]).map((name) => [table[name].type, name]));
}

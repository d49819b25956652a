import * as v from 'valibot';
import type { Empty, Login } from '../types.js';
import { request, shape } from './declare.js';
import { client, device, flag, password, text } from './fields.js';

export const accounts = {
  /** Replies `{}`. */
  ping: request(3, {}, shape<Empty>(), { retry: 'repeat' }),
  /** Replies `{channel, key}` of a [connection over UDP](#the-tunnel). */
  tunnel: request(92, {}, shape<Login['udp']>(), { secret: true }),
  /** Replies `{}`; only as a datagram. */
  udpHello: request(33, {}, shape<Empty>()),
  /** Replies `{name}`; does not log in. `invite` is an [invitation's](server.md#who-may-register) code or link. */
  register: request(
    10,
    { name: text(), password, invite: v.optional(text(500)) },
    shape<{ name: string }>(),
    {
      secret: true,
      serial: true,
    },
  ),
  /** Replies `{name, token, udp: {channel, key}, onlineElsewhere, match?, device}`. */
  login: request(
    11,
    { name: text(), password, online: flag(true), takeOver: flag(false), device, client },
    shape<Login & { device: string }>(),
    { secret: true, logsIn: true, serial: true },
  ),
  /** Replies as `login`, without `device`. */
  resume: request(
    12,
    { token: text(1024), online: flag(true), client, reconnect: flag(false), match: v.optional(text()) },
    shape<Login>(),
    { secret: true, logsIn: true, serial: true },
  ),
  /** Replies as `resume`. */
  guest: request(
    17,
    { token: v.optional(text()), client, reconnect: flag(false), match: v.optional(text()) },
    shape<Login>(),
    { logsIn: true, serial: true },
  ),
  /** Replies `{}`; revokes the token. */
  logout: request(13, {}, shape<Empty>(), { serial: true }),
  /** Replies `{token, device}`; revokes all other tokens. */
  changePassword: request(
    15,
    { password, newPassword: password, device },
    shape<{ token: string; device: string }>(),
    { secret: true, serial: true },
  ),
  /** Replies `{}`. */
  deleteAccount: request(16, { password, device }, shape<Empty>(), { secret: true, serial: true }),
};

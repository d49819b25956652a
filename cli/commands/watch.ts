import { watch as watchCode } from '../online/watch.js';
import type { ClientOptions } from '../options.js';
import { asGuest } from './guest.js';

/** As a guest, so that it needs no account and disturbs no login. */
export function watch(code: string, options: ClientOptions): Promise<void> {
  return asGuest(options, async (seat) => {
    await seat.client.request('guest');
    await watchCode(seat, code);
  });
}

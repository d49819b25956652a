import type { IncomingMessage } from 'node:http';
import { messageOf } from '../base/failure.js';
import type { Caller } from '../net/callers.js';
import type { Page, Pages } from '../net/http.js';
import { publicError } from '../protocol/errors.js';
import type { Store } from '../storage/store.js';
import { formatMetrics, type Readings } from './metrics.js';
import { createSite } from './site.js';
import { hashToken } from './tokens.js';

export interface PageOptions {
  store: Store;
  readings(): Omit<Readings, 'users'>;
  metricsToken: string | undefined;
  reportBug(bug: unknown): void;
}

export function createPages({ store, readings, metricsToken, reportBug }: PageOptions): Pages {
  const site = createSite();
  // With a token, even this machine needs it: a proxy that adds no header makes everyone look local.
  const mayScrape = ({ headers }: IncomingMessage, { isLocal }: Caller) =>
    metricsToken ? hashToken(headers.authorization ?? '') === hashToken(`Bearer ${metricsToken}`) : isLocal;

  return async (request, caller): Promise<Page> => {
    const [path = ''] = (request.url ?? '').split('?');
    if (path === '/healthz') {
      return store.health().then(
        () => ({ status: 200, body: 'ok\n' }),
        (error) => ({ status: 503, body: `${messageOf(error)}\n` }),
      );
    }
    if (path === '/metrics') {
      if (!mayScrape(request, caller)) return { status: 403, body: 'The metrics are not public.\n' };
      const health = await store.health().catch(() => undefined);
      return { status: 200, body: formatMetrics({ ...readings(), users: health?.users }) };
    }
    const file = await site(path, request).catch((bug) => ({
      status: 500,
      body: publicError(bug, reportBug).message,
    }));
    return file ?? { status: 404, body: 'There is no such page.\n' };
  };
}

import type { IncomingMessage } from 'node:http';
import { messageOf } from '../base/failure.js';
import type { Store } from '../store/store.js';
import type { Caller } from '../transport/callers.js';
import type { Page, Pages } from '../transport/http.js';
import { formatMetrics, type Readings } from './metrics.js';
import { hashToken } from './tokens.js';

const WELCOME =
  'This is a WordQuizzle server. Run `wordquizzle` in a terminal to play; programs connect at /ws.\n';

export interface PageOptions {
  store: Store;
  readings(): Omit<Readings, 'users'>;
  metricsToken: string | undefined;
}

export function createPages({ store, readings, metricsToken }: PageOptions): Pages {
  // With a token, even this machine needs it: a proxy that adds no header makes everyone look local.
  const mayScrape = ({ headers }: IncomingMessage, { isLocal }: Caller) =>
    metricsToken ? hashToken(headers.authorization ?? '') === hashToken(`Bearer ${metricsToken}`) : isLocal;

  return async (request, caller): Promise<Page> => {
    const [path] = (request.url ?? '').split('?');
    if (path === '/healthz') {
      return store.health().then(
        () => ({ status: 200, text: 'ok\n' }),
        (error) => ({ status: 503, text: `${messageOf(error)}\n` }),
      );
    }
    if (path === '/metrics') {
      if (!mayScrape(request, caller)) return { status: 403, text: 'The metrics are not public.\n' };
      const health = await store.health().catch(() => undefined);
      return { status: 200, text: formatMetrics({ ...readings(), users: health?.users }) };
    }
    if (path !== '/') return { status: 404, text: 'There is no such page.\n' };
    const { host = '' } = request.headers;
    const link = /^[\w.:[\]-]+$/.test(host) ? `https://${host}/` : 'HTTPS';
    return {
      status: 200,
      text: caller.isSecure
        ? WELCOME
        : `${WELCOME}This connection is not encrypted. For accounts, use ${link}\n`,
    };
  };
}

import type { IncomingMessage } from 'node:http';
import { messageOf } from '../base/failure.js';
import type { Caller } from '../net/callers.js';
import type { Page, Pages } from '../net/http.js';
import { publicError } from '../protocol/errors.js';
import type { LegalDocument, Registration, ServerInfo } from '../protocol/registration.js';
import type { Store } from '../storage/store.js';
import { formatMetrics, type Readings } from './metrics.js';
import { createSite } from './site.js';
import { hashToken } from './tokens.js';

export interface PageOptions {
  store: Store;
  readings(): Omit<Readings, 'users'>;
  registration(): Promise<Registration>;
  documents: Map<LegalDocument, string>;
  metricsToken: string | undefined;
  reportBug(bug: unknown): void;
}

export function createPages(options: PageOptions): Pages {
  const { store, readings, registration, documents, metricsToken, reportBug } = options;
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
    if (path === '/server.json') {
      // While a cluster's store is away nobody can register.
      const setting = await registration().catch(() => 'closed' as const);
      const info: ServerInfo = { registration: setting, documents: [...documents.keys()] };
      return { status: 200, body: JSON.stringify(info), headers: { 'content-type': 'application/json' } };
    }
    for (const [name, body] of documents) if (path === `/${name}.txt`) return { status: 200, body };
    const file = await site(path, request).catch((bug) => ({
      status: 500,
      body: publicError(bug, reportBug).message,
    }));
    return file ?? { status: 404, body: 'There is no such page.\n' };
  };
}

import type { Dispatcher } from 'undici';
import type { Clock } from '../base/clock.js';
import { isLoopback } from '../protocol/address.js';
import type { HttpRequest } from './service.js';

export const REQUEST_TIMEOUT_MS = 4000;
const MAX_RESPONSE_BYTES = 1024 * 1024;

interface HttpReply {
  status: number;
  /** Undefined if the reply is not JSON, as a proxy's error page is not. */
  body: unknown;
}

/** JSON over HTTP to one service. */
export class HttpService {
  readonly #base: URL;
  readonly #clock: Clock;
  #agent: Promise<Dispatcher> | undefined;

  constructor(baseUrl: string, clock: Clock) {
    this.#base = new URL(baseUrl);
    this.#clock = clock;
  }

  send(request: HttpRequest): Promise<HttpReply> {
    const timeout = new AbortController();
    return new Promise((resolve, reject) => {
      const cancel = this.#clock.after(REQUEST_TIMEOUT_MS, () => {
        timeout.abort();
        // undici heeds the signal only once it is connected, which a silent proxy prevents.
        reject(new Error(`no reply within ${REQUEST_TIMEOUT_MS / 1000} seconds`));
      });
      this.#exchange(request, timeout.signal).finally(cancel).then(resolve, reject);
    });
  }

  async #exchange({ path, query = {}, json }: HttpRequest, signal: AbortSignal): Promise<HttpReply> {
    const search = new URLSearchParams(this.#base.search);
    for (const [name, value] of Object.entries(query)) if (value) search.set(name, value);
    this.#agent ??= openAgent(this.#base);
    const response = await (await this.#agent).request({
      origin: this.#base.origin,
      path: `${this.#base.pathname.replace(/\/$/, '')}/${path}${search.size > 0 ? `?${search}` : ''}`,
      signal,
      ...(json
        ? { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(json) }
        : { method: 'GET' }),
    });
    const body = await response.body.json().catch((error) => {
      if (!(error instanceof SyntaxError)) throw error;
    });
    return { status: response.statusCode, body };
  }

  async close(): Promise<void> {
    await (await this.#agent?.catch(() => undefined))?.destroy();
  }
}

/** Loads `undici`, which a server that translates nothing never needs. */
async function openAgent({ hostname }: URL): Promise<Dispatcher> {
  const { Agent, EnvHttpProxyAgent, Pool } = await import('undici');
  const factory = (origin: string | URL, options: object) =>
    new Pool(origin, {
      ...options,
      connectTimeout: REQUEST_TIMEOUT_MS,
      headersTimeout: 2 * REQUEST_TIMEOUT_MS,
      maxResponseSize: MAX_RESPONSE_BYTES,
    });
  // To a proxy, loopback would mean its own machine.
  if (isLoopback(hostname)) return new Agent({ factory });
  try {
    // Plain HTTP goes without a tunnel, which many proxies allow only to port 443.
    return new EnvHttpProxyAgent({ factory, clientFactory: factory, proxyTunnel: false });
  } catch {
    throw new Error('HTTP_PROXY and HTTPS_PROXY must be URLs, such as http://proxy.example:3128');
  }
}

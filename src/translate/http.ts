import type { Agent } from 'undici';
import type { Clock } from '../base/clock.js';
import { MAX_WORDS } from '../protocol/messages.js';
import type { HttpRequest } from './service.js';

export const REQUEST_TIMEOUT_MS = 4000;
const MAX_RESPONSE_BYTES = 1024 * 1024;

/** JSON over HTTP to one service. */
export class HttpService {
  readonly #base: URL;
  readonly #clock: Clock;
  #agent: Promise<Agent> | undefined;

  constructor(baseUrl: string, clock: Clock) {
    this.#base = new URL(baseUrl);
    this.#clock = clock;
  }

  /** `body` is undefined if the reply is not JSON, as a proxy's error page is not. */
  async send({ path, query = {}, json }: HttpRequest): Promise<{ status: number; body: unknown }> {
    const search = new URLSearchParams(this.#base.search);
    for (const [name, value] of Object.entries(query)) if (value) search.set(name, value);
    this.#agent ??= openAgent();
    const timeout = new AbortController();
    const cancel = this.#clock.after(REQUEST_TIMEOUT_MS, () =>
      timeout.abort(new Error(`no reply within ${REQUEST_TIMEOUT_MS / 1000} seconds`)),
    );
    try {
      const response = await (await this.#agent).request({
        origin: this.#base.origin,
        path: `${this.#base.pathname.replace(/\/$/, '')}/${path}${search.size > 0 ? `?${search}` : ''}`,
        signal: timeout.signal,
        ...(json
          ? { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(json) }
          : { method: 'GET' }),
      });
      const body = await response.body.json().catch((error) => {
        if (!(error instanceof SyntaxError)) throw error;
      });
      return { status: response.statusCode, body };
    } finally {
      cancel();
    }
  }

  async close(): Promise<void> {
    await (await this.#agent)?.destroy();
  }
}

/** Loads `undici`, which a server that translates nothing never needs. */
async function openAgent(): Promise<Agent> {
  const { Agent } = await import('undici');
  return new Agent({
    connections: MAX_WORDS,
    connectTimeout: REQUEST_TIMEOUT_MS,
    maxResponseSize: MAX_RESPONSE_BYTES,
  });
}

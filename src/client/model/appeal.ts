import type { Reply, Request } from '../../protocol/messages.js';
import type { SendRequest } from '../client.js';
import type { ClientModel } from './client-model.js';
import { isMatchEnd } from './match.js';

/** A running duel has stored no answer yet, so an appeal that is made in one waits for its end. */
export async function sendAppeal(
  model: ClientModel,
  request: SendRequest,
  wanted: Request<'appeal'>,
): Promise<Reply<'appeal'>> {
  if (!model.isPlaying) return request('appeal', wanted);
  const match = model.match?.id;
  await new Promise<void>((resolve) => {
    const stop = model.subscribe((event) => {
      if (!event || !isMatchEnd(event) || event.match !== match) return;
      stop();
      resolve();
    });
  });
  return request('appeal', { ...wanted, match });
}

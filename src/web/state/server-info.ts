import { signal } from '@preact/signals';
import type { ServerInfo } from '../../protocol/registration.js';

/** Until it has come the page offers registration, and the server decides. */
export const serverInfo = signal<ServerInfo>({ registration: 'open', documents: [] });

fetch('/server.json')
  .then(async (response) => {
    serverInfo.value = await response.json();
  })
  .catch(() => {});

import type { LobbyServices } from './handler.js';
import { playHandlers } from './play.js';
import { roomHandlers } from './rooms.js';
import { tableHandlers } from './table.js';

/** The requests that are met in the player's lobby, which in a cluster may be at another node. */
export function lobbyHandlers(services: LobbyServices) {
  return { ...playHandlers(services), ...tableHandlers(services), ...roomHandlers(services) };
}

export type LobbyRequest = keyof ReturnType<typeof lobbyHandlers>;

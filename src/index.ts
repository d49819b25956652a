export { Client } from './client/client.js';
export { fetchDeck, importDeck } from './client/decks.js';
export { type ConnectOptions, connect, type ServerIdentity } from './client/tcp.js';
export { connectWebSocket, type WebSocketLike } from './client/websocket.js';
export { type ErrorCode, QuizzleError } from './protocol/errors.js';
export type { GameRoomView, ModeSummary, Pause, Series } from './protocol/games.js';
export type {
  Card,
  DeckSummary,
  EventName,
  Login,
  PlayerResult,
  ReplayEvent,
  Reply,
  Request,
  RequestName,
  ServerEvent,
  Verdict,
} from './protocol/messages.js';
export type { RoomSummary, RoomView } from './protocol/rooms.js';

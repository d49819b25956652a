export { Client } from './client/client.js';
export { fetchDeck, importDeck } from './client/decks.js';
export { type ConnectOptions, connect, type ServerIdentity } from './client/tcp.js';
export { connectWebSocket, type WebSocketLike } from './client/websocket.js';
export { type ErrorCode, type ErrorPayload, QuizzleError } from './protocol/errors.js';
export type { GameRoomView, ModeSummary, Pause, Series } from './protocol/games.js';
export type {
  Card,
  DeckSummary,
  EndReason,
  EventName,
  Login,
  PastMatch,
  PlayerResult,
  ReplayEvent,
  Reply,
  Report,
  Request,
  RequestName,
  ServerEvent,
  Verdict,
} from './protocol/messages.js';
export type { RoomListing, RoomSummary, RoomView } from './protocol/rooms.js';

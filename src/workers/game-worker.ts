import { decodeLog, type MatchLog, noReplay, replayFor } from '../domain/results/replay.js';
import { type BotBrief, boardBot } from '../games/board-bot.js';
import type { Reply, ServerEvent } from '../protocol/messages.js';
import { Encoded } from '../protocol/payload.js';
import { serveJobs } from './job-server.js';

export type GameOperations = typeof operations;

const botsByMatch = new Map<string, ReturnType<typeof boardBot>>();

// Game work that is too slow for the event loop: bots' moves, and replays.
const operations = {
  addBot: (match: string, brief: BotBrief) => void botsByMatch.set(match, boardBot(brief)),

  showBot: (match: string, event: ServerEvent) => botsByMatch.get(match)?.(event),

  removeBot: (match: string) => void botsByMatch.delete(match),

  replay(match: string, user: string, line: string): Encoded<Reply<'replay'>> {
    let log: MatchLog;
    try {
      log = decodeLog(line);
    } catch {
      // The log is incomplete: the server crashed while writing it.
      throw noReplay(match);
    }
    return new Encoded(JSON.stringify({ events: replayFor(user, log) }));
  },
};

serveJobs({ operations, greeting: null });

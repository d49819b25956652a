import { decodeLog, type MatchLog, noReplay, replayFor } from '../domain/results/replay.js';
import { type BotBrief, boardBot } from '../games/board-bot.js';
import type { Reply, ServerEvent } from '../protocol/messages.js';
import { Encoded } from '../protocol/payload.js';
import { serveJobs } from './job-server.js';

export type GameOperations = typeof operations;

/** By match. */
const bots = new Map<string, ReturnType<typeof boardBot>>();

// Whatever a game has to think over: bots' moves, and replays.
const operations = {
  hire: (match: string, brief: BotBrief) => void bots.set(match, boardBot(brief)),

  show: (match: string, event: ServerEvent) => bots.get(match)?.(event),

  dismiss: (match: string) => void bots.delete(match),

  replay(match: string, user: string, line: string): Encoded<Reply<'replay'>> {
    let log: MatchLog;
    try {
      log = decodeLog(line);
    } catch {
      // A crash cut it short.
      throw noReplay(match);
    }
    return new Encoded(JSON.stringify({ events: replayFor(user, log) }));
  },
};

serveJobs({ operations, greeting: null });

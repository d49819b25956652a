import { type Decision, replayFor } from '../domain/results/replay.js';
import { type BotSetup, boardBot } from '../games/board-bot.js';
import type { ReplayEvent, Reply, ServerEvent } from '../protocol/messages.js';
import { Encoded } from '../protocol/payload.js';
import { serveJobs } from './job-server.js';

export type GameOperations = typeof operations;

const botsByMatch = new Map<string, ReturnType<typeof boardBot>>();

// Game work that is too slow for the event loop: bots' moves, and replays.
const operations = {
  addBot: (match: string, setup: BotSetup) => void botsByMatch.set(match, boardBot(setup)),

  showBot: (match: string, event: ServerEvent) => botsByMatch.get(match)?.(event),

  removeBot: (match: string) => void botsByMatch.delete(match),

  hasBots: () => botsByMatch.size > 0,

  replay: (match: string, account: string, log: string, stored: Decision | null) =>
    new Encoded<Reply<'replay'>>(
      JSON.stringify({ events: replayFor(account, match, log, stored ?? undefined) }),
    ),

  report(match: string, account: string, log: string) {
    const { atMs: _, ...report } = replayFor(account, match, log).at(-1) as ReplayEvent;
    return report as ServerEvent<'matchEnded'>;
  },
};

serveJobs({ operations, greeting: null });

import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { SonicBoom } from 'sonic-boom';
import { LOG_LEVELS, type Log, type LogLevel } from '../src/base/failure.js';
import { printable } from '../src/base/text.js';

/** If nobody reads the log, lines are dropped past this, and the players notice nothing. */
const MAX_UNWRITTEN_BYTES = 4 * 1024 * 1024;
const FLUSH_PATIENCE_MS = 1000;

export interface LogSettings {
  logLevel: LogLevel;
  logFormat?: 'json' | 'text';
}

/** Lines on standard error, written from libuv's threads. `close` resolves to whether all were written. */
export function openLog({ logLevel, logFormat }: LogSettings): { log: Log; close(): Promise<boolean> } {
  const isJson = (logFormat ?? (process.stderr.isTTY ? 'text' : 'json')) === 'json';
  const output = new SonicBoom({ fd: process.stderr.fd, sync: false, maxLength: MAX_UNWRITTEN_BYTES });
  // A server outlives whoever was reading its log.
  output.on('error', () => {});
  let isOpen = true;
  return {
    log(text, { level = 'warn', ...fields } = {}) {
      if (!isOpen || LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(logLevel)) return;
      const time = new Date().toISOString();
      const lines = text.split('\n').map(printable);
      output.write(
        isJson
          ? `${JSON.stringify({ time, level, ...fields, message: lines.join('\n') })}\n`
          : `${time.slice(0, 19)}Z ${level.padEnd(5)} ${lines.join('\n    ')}\n`,
      );
    },
    close() {
      isOpen = false;
      const written = once(output, 'finish').then(
        () => true,
        () => false,
      );
      output.end();
      return Promise.race([written, sleep(FLUSH_PATIENCE_MS, false, { ref: false })]);
    },
  };
}

import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cleanUp } from './lifetime.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export function tempFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'wordquizzle-')));
  cleanUp(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const readUsers = (data) => JSON.parse(readFileSync(join(data, 'users.json'), 'utf8')).users;

export const journalsIn = (data) => readdirSync(data).filter((name) => name.startsWith('journal'));

/** A clock that moves only when told to. */
export function manualClock() {
  let now = Date.UTC(2027, 0, 1);
  const timers = new Set();
  return {
    now: () => now,
    after(ms, run) {
      const timer = { at: now + Math.max(0, ms), run };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    advance(ms) {
      const until = now + ms;
      for (;;) {
        const [due] = [...timers].filter(({ at }) => at <= until).sort((a, b) => a.at - b.at);
        if (!due) break;
        timers.delete(due);
        now = Math.max(now, due.at);
        due.run();
      }
      now = until;
    },
    /** Moves the time without running the timers, as a busy event loop does. */
    jump(ms) {
      now += ms;
    },
    get timers() {
      return timers.size;
    },
  };
}

export function seededRandom(seed = 1) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 0x7fff_ffff;
    return state / 0x7fff_ffff;
  };
}

/** Collects items; `next` takes the first that fits, whether it has come yet or not. */
export function mailbox() {
  const all = [];
  const unread = [];
  const waiting = new Set();
  return {
    all,
    put(item) {
      all.push(item);
      unread.push(item);
      for (const check of [...waiting]) check();
    },
    /** For a long run, in which each `next` would search all that was never taken. */
    clear() {
      all.length = 0;
      unread.length = 0;
    },
    next: (fits = () => true) =>
      new Promise((resolve) => {
        const check = () => {
          const index = unread.findIndex(fits);
          if (index < 0) return;
          waiting.delete(check);
          resolve(unread.splice(index, 1)[0]);
        };
        waiting.add(check);
        check();
      }),
  };
}

/** The code with which a request is refused. */
export const refusal = (request) =>
  request.then(
    () => 'not refused',
    (error) => error.code,
  );

import { createInterface } from 'node:readline';

/** One fault under load is often logged hundreds of times. */
const SHOWN_BUGS = 3;

const logged = [];
const provoked = [];

/** Says that this test provokes a bug on purpose. It then fails unless one that matches `pattern` is logged. */
export function expectBug(pattern: RegExp) {
  provoked.push(pattern);
}

/** Wraps the `log` option of a server in this process, so that its bugs fail the test. */
export const watchingBugs =
  (log = () => {}) =>
  (message, fields) => {
    if (fields?.event === 'bug') logged.push(message);
    log(message, fields);
  };

/** The same for a process. The text format of the log, and a command that crashes, show a bug by its stack. */
export function watchBugsIn(stderr) {
  let stack = [];
  createInterface({ input: stderr }).on('line', (line) => {
    if (line.includes('"event":"bug"')) logged.push(line);
    if (!/^\s+at .*:\d+:\d+\)?$/.test(line)) stack = [line];
    else if (stack.push(line) === 2) logged.push(stack.join('\n'));
  });
}

/** Fails for each bug since the last call that `expectBug` did not announce, and for each that never came. */
export function checkBugs() {
  const [bugs, patterns] = [logged.splice(0), provoked.splice(0)];
  const unexpected = bugs.filter((bug) => !patterns.some((pattern) => pattern.test(bug)));
  const missing = patterns.filter((pattern) => !bugs.some((bug) => pattern.test(bug)));
  if (unexpected.length > 0)
    throw new Error(`The server logged a bug:\n${unexpected.slice(0, SHOWN_BUGS).join('\n\n')}`);
  if (missing.length > 0) throw new Error(`The server logged no bug that matches ${missing.join(', ')}.`);
}

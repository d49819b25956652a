import { setTimeout as sleep } from 'node:timers/promises';
import { spawn } from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { expect, onTestFinished } from 'vitest';
import { BIN } from './cli.js';

/** A little longer than what the program takes for a double press of Enter. */
const READING_MS = 320;
const HIDE_CURSOR = '\u001b[?25l';
const SHOW_CURSOR = '\u001b[?25h';

/**
 * Runs the executable in a pseudo-terminal. When it ends, the shell around it prints its exit status
 * and the terminal's settings.
 */
export function openTerminal(cli, args = [], env = {}, rows = 60) {
  const script = `sh -c 'echo "pid $$"; exec "$@"' - "$@"; echo "status $?"; stty -a; echo finished; read -r _`;
  return openShell(cli, ['-c', script, '-', process.execPath, BIN, ...args], env, rows);
}

/** A shell in a pseudo-terminal, with what it writes rendered as a terminal would. */
export function openShell(cli, args, env, rows = 60) {
  const size = { cols: 80, rows };
  const emulator = new xterm.Terminal({ ...size, allowProposedApi: true });
  const pty = spawn('sh', args, {
    ...size,
    name: 'xterm-256color',
    cwd: cli.cwd,
    env: { ...cli.env, ...env },
  });
  onTestFinished(() => pty.kill());
  let bytes = '';
  pty.onData((data) => {
    bytes += data;
    emulator.write(data);
  });
  const screen = () => {
    const buffer = emulator.buffer.active;
    const lines = Array.from({ length: buffer.length }, (_, row) =>
      buffer.getLine(row).translateToString(true).trimEnd(),
    );
    return lines.join('\n').trimEnd();
  };
  const shows = async (pattern) => {
    await expect.poll(screen).toMatch(pattern);
    return screen().match(pattern);
  };
  return {
    screen,
    shows,
    bytes: () => bytes,
    /** The characters down one column of the window, however wide those to their left are. */
    column: (x) =>
      Array.from({ length: rows }, (_, row) =>
        emulator.buffer.active.getLine(row).getCell(x).getChars(),
      ).join(''),
    resize(columns, height) {
      emulator.resize(columns, height);
      pty.resize(columns, height);
    },
    press: (keys) => pty.write(keys),
    async enter(prompt, line) {
      await shows(prompt);
      if (line === '') await sleep(READING_MS);
      pty.write(`${line}\r`);
    },
    signal: (name) => process.kill(Number(/pid (\d+)/.exec(bytes)[1]), name),
    async ended() {
      await shows(/finished$/);
      const settings = screen().split(/^.*status \d+$/m)[1];
      return {
        status: Number(/status (\d+)/.exec(screen())[1]),
        isRestored:
          /\sicanon\s/.test(settings) &&
          /\secho\s/.test(settings) &&
          emulator.buffer.active.type === 'normal' &&
          emulator.modes.wraparoundMode &&
          bytes.lastIndexOf(HIDE_CURSOR) <= bytes.lastIndexOf(SHOW_CURSOR),
      };
    },
  };
}

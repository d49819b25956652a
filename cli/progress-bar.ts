import type { OnProgress } from '../src/base/progress.js';

const WIDTH = 30;

/** Draws a bar on standard error while `work` runs, if that is a terminal. */
export function withProgressBar<Result>(
  work: (progress: (done: number, total: number) => void) => Promise<Result>,
): Promise<Result> {
  return onOneLine((draw) =>
    work((done, total) => draw(`${barOf(total === 0 ? 1 : done / total)}  ${done} of ${total}`)),
  );
}

/** Like `withProgressBar`, for work that reports a share instead of a count. */
export function withShareBar<Result>(
  label: string,
  work: (progress: OnProgress) => Promise<Result>,
): Promise<Result> {
  return onOneLine((draw) => work((share) => draw(`${barOf(share)}  ${label}`)));
}

function barOf(share: number): string {
  return `${'█'.repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, '░')} ${Math.floor(share * 100)}%`;
}

async function onOneLine<Result>(work: (draw: (text: string) => void) => Promise<Result>): Promise<Result> {
  const { stderr } = process;
  let shown = '';
  const draw = (text: string) => {
    if (stderr.isTTY && text !== shown) stderr.write(`\r${text}\x1b[K`);
    shown = text;
  };
  try {
    return await work(draw);
  } finally {
    draw('');
  }
}

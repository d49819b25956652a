const WIDTH = 30;

/** Draws a bar on standard error while `work` runs, if that is a terminal. */
export async function withProgressBar<Result>(
  work: (progress: (done: number, total: number) => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  const draw = (text: string) => stderr.isTTY && stderr.write(`\r${text}\x1b[K`);
  try {
    return await work((done, total) => {
      const share = total === 0 ? 1 : done / total;
      const bar = '█'.repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, '░');
      draw(`${bar} ${Math.floor(share * 100)}%  ${done} of ${total}`);
    });
  } finally {
    draw('');
  }
}

import { excerpt } from '../../src/base/text.js';
import { batchesOf } from '../../src/client/batches.js';
import { requestPatiently } from '../../src/client/decks.js';
import { type Client, QuizzleError } from '../../src/index.js';
import { MAX_GUEST_REQUEST_BYTES } from '../../src/protocol/frame.js';
import { MAX_ANSWER_LENGTH, MAX_CHECKS } from '../../src/protocol/messages.js';
import type { ClientOptions } from '../options.js';
import { checkView } from '../views/decks.js';
import { asAnyone } from './ask.js';

type CheckOptions = ClientOptions & { strict?: boolean };

/** Judges the lines of standard input as they come, so that a program can wait for each verdict. */
export function check(deck: string, options: CheckOptions): Promise<void> {
  return asAnyone(options, async (client) => {
    // An unknown deck is refused before anyone has typed.
    await requestPatiently(client, 'check', { deck, answers: [] });
    if (process.stdin.isTTY)
      process.stderr.write('Type a word, a tab and an answer on each line. Ctrl-D ends.\n');
    let count = 0;
    const judgeLines = async (lines: string[]) => {
      const faulty = lines.findIndex((line) => line.trim() !== '' && !line.includes('\t'));
      const answers = (faulty < 0 ? lines : lines.slice(0, faulty))
        .filter((line) => line.trim() !== '')
        .map(answerIn);
      for (const batch of batchesOf(answers, MAX_CHECKS, MAX_GUEST_REQUEST_BYTES))
        await judgeBatch(client, deck, batch, options);
      if (faulty >= 0) {
        const text = excerpt(lines[faulty] as string);
        throw new QuizzleError('invalid-request', 'line-without-tab', { line: count + faulty + 1, text });
      }
      count += lines.length;
    };
    let rest = '';
    for await (const chunk of process.stdin.setEncoding('utf8')) {
      const lines = (rest + chunk).split('\n');
      rest = (lines.pop() as string).slice(0, 2 * MAX_ANSWER_LENGTH);
      await judgeLines(lines);
    }
    await judgeLines([rest]);
  });
}

function answerIn(line: string): { word: string; text: string } {
  const [word = '', text = ''] = line.split('\t', 2).map((each) => each.trim().slice(0, MAX_ANSWER_LENGTH));
  return { word, text };
}

async function judgeBatch(
  client: Client,
  deck: string,
  answers: { word: string; text: string }[],
  { json, strict }: CheckOptions,
) {
  const { verdicts } = await requestPatiently(client, 'check', { deck, answers, strict });
  const lines = verdicts.map((each, at) =>
    json ? JSON.stringify(each) : checkView(each, answers[at]?.text ?? ''),
  );
  process.stdout.write(lines.map((line) => `${line}\n`).join(''));
}

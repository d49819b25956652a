import { counted, printable } from '../../src/base/text.js';
import { downloadAccount } from '../../src/client/account-archive.js';
import { writeNewFile } from '../new-file.js';
import type { ClientOptions } from '../options.js';
import { printResult } from '../output.js';
import { withShareBar } from '../progress-bar.js';
import { withSavedLogin } from '../session.js';

export function download(path: string | undefined, options: ClientOptions): Promise<void> {
  return withSavedLogin(options, async (client, { token }) => {
    const { name } = await client.request('resume', { token, online: false });
    const file = path ?? `wordquizzle-${name}.zip`;
    const { zip, decks, answers, results } = await withShareBar('Downloading', (onProgress) =>
      downloadAccount(client, onProgress),
    );
    await writeNewFile(file, zip);
    printResult(
      options,
      { file, decks, answers, results },
      () =>
        `${printable(file)} has ${counted(decks, 'deck')}, ${counted(answers, 'answer')} and ${counted(results, 'result')}.`,
    );
  });
}

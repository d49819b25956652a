import type { ServerEvent } from '../../src/index.js';
import { MAX_ANSWER_LENGTH } from '../../src/protocol/messages.js';
import { unlessRefused } from '../failure.js';
import { dim } from '../style.js';
import { questionView } from '../views/match.js';
import { type Ending, isEnding } from './ending.js';
import { about } from './inbox.js';
import { commandIn, obey, resign, type Sitting, unlessOver } from './match-commands.js';

/** Returns nothing if the player leaves before the end. */
export async function playDuel(sitting: Sitting, words: number): Promise<Ending | undefined> {
  const { seat, match, display } = sitting;
  const { client, screen, inbox, json } = seat;
  let question: ServerEvent<'question'> | undefined;
  let hasInput = true;

  for (;;) {
    const { isPaused, pause } = display.mirror;
    // A script's next line is not for us; a person who waits may still want to quit.
    let prompt = screen.isLive ? dim('Waiting for the other player… ') : undefined;
    if (isPaused) prompt = screen.isLive || pause?.state === 'paused' ? '› ' : undefined;
    else if (question) prompt = questionView(question, words);
    const next = await inbox.next({ prompt: hasInput ? prompt : undefined, wanted: about(match) });

    if (next.event === 'endOfInput') {
      hasInput = false;
      if (question) await resign(sitting);
      question = undefined;
    } else if (next.event === 'line') {
      const command = json ? undefined : commandIn(next.text);
      if (command === 'quit') return void (await resign(sitting));
      if (command) await obey(sitting, command);
      if (command || isPaused || !question) continue;
      const answer = { match, index: question.index, text: next.text.slice(0, MAX_ANSWER_LENGTH) };
      const verdict = await unlessRefused(
        'refused',
        unlessOver(client.request('answer', answer)).then((reply) => ({ reply })),
      );
      // A pause came first, so the word is still open.
      if (!verdict) continue;
      question = undefined;
      if (verdict.reply) display.show({ event: 'verdict', ...verdict.reply });
    } else if (isEnding(next)) {
      if (question && !json && next.event !== 'matchCalledOff') screen.print('\nTime is up.');
      return next;
    } else if (next.event !== 'aborted' && next.event !== 'invitation') {
      if (next.event === 'question') question = next;
      display.show(next);
    }
  }
}

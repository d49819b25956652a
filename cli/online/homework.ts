import { printable } from '../../src/base/text.js';
import { homeworkSitting } from '../../src/client/model/homework.js';
import { TestModel } from '../../src/client/model/test.js';
import { hasCode } from '../../src/client/refusals.js';
import { inEnglish, message } from '../../src/i18n/messages.js';
import { isFinished, MAX_ASSIGNMENT_WORDS, type OpenAssignment } from '../../src/protocol/assignments.js';
import { bold, dim } from '../style.js';
import { headingView, testEndView, testRulesView } from '../views/assignments.js';
import { questionView } from '../views/match.js';
import { runSitting } from './sitting.js';
import type { Terminal } from './terminal.js';
import { answerIn } from './typed-answer.js';

/** How often a test's prompt looks at the clock. */
const TICK_MS = 1000;

/** Does a pupil's homework or test, from where it stands. */
export async function doAssignment(terminal: Terminal, assignment: string): Promise<void> {
  const { client, screen, json } = terminal;
  const isScript = json || !screen.isLive;
  const open = () =>
    client.request(
      'openAssignment',
      isScript ? { assignment, words: MAX_ASSIGNMENT_WORDS } : { assignment, teach: true },
    );
  const opened = await open();
  terminal.show({ event: 'assignmentOpened', ...about(opened) }, `\n${headingView(opened)}`);
  if (opened.kind === 'test') return sitTest(terminal, opened, isScript);

  if (!isFinished(opened))
    terminal.note(dim(`${inEnglish(message('homework.rules'))}\nEnter alone shows the answer; /quit stops.`));
  let homework = opened;
  for (let isStopped = false; !isFinished(homework) && !isStopped; ) {
    const practice = homeworkSitting(client.request.bind(client), homework, isScript ? 'script' : 'typed');
    await runSitting(terminal, practice);
    isStopped = practice.step !== undefined;
    homework = await open();
  }
  const left = inEnglish(message('homework.left', { count: homework.words - homework.progress }));
  if (isFinished(homework))
    terminal.show(
      { event: 'assignmentEnded', ...about(homework) },
      `${bold(inEnglish(message('homework.done')))}.`,
    );
  else
    terminal.show(
      { event: 'assignmentStopped', ...about(homework) },
      `${left} The same command goes on from here.`,
    );
}

async function sitTest(terminal: Terminal, opened: OpenAssignment, isScript: boolean): Promise<void> {
  const { client, screen, json } = terminal;
  const test = new TestModel(client.request.bind(client), opened);
  const stop = (text: string) => terminal.show({ event: 'assignmentStopped', ...about(test.state) }, text);
  if (!isFinished(opened)) terminal.note(testRulesView(opened));
  if (!opened.question && !isFinished(opened)) {
    const line = isScript ? '' : await terminal.readLine('Enter starts the test › ', () => true);
    if (typeof line !== 'string' || line.trim() !== '') return stop('You have not started the test.');
    await test.start();
  }
  while (test.state.question) {
    const { assignment, question, words } = test.state;
    const { remainingMs } = test;
    terminal.show({
      event: 'question',
      assignment,
      ...question,
      remainingMs: remainingMs && Math.round(remainingMs),
    });
    const time = remainingMs === undefined ? '' : dim(`${Math.ceil(remainingMs / 60_000)} min `);
    const line = await terminal.readLine(
      time + questionView(question, words),
      () => test.remainingMs !== 0,
      TICK_MS,
    );
    const command = json ? undefined : line?.trim();
    if (line === null || command === '/quit')
      return stop(
        `\nYour answers are kept, and the same command goes on from this word.${time && ' The clock keeps going.'}`,
      );
    if (line === undefined) await test.refresh();
    else if (command === '/hand-in') await test.handIn();
    // A person must ask to skip, so that a double Enter costs no word.
    else if (command !== '' || isScript) {
      const answer = command === '/skip' ? '' : answerIn(terminal, line);
      if (answer === undefined) continue;
      await test.answer(answer).catch((error) => {
        if (!hasCode(error, 'timeout')) throw error;
        screen.note(printable(error.message));
      });
    }
  }
  terminal.show(
    { event: 'assignmentEnded', ...about(test.state), marked: test.state.marked },
    `\n${testEndView(test.state)}`,
  );
}

function about({ exercises, question, marked, ...rest }: OpenAssignment) {
  return rest;
}

import { printable } from '../../src/base/text.js';
import type { PracticeModel } from '../../src/client/model/practice.js';
import { hasCode } from '../../src/client/refusals.js';
import type { Exercise, Rating } from '../../src/protocol/study.js';
import { dim } from '../style.js';
import { direction } from '../views/format.js';
import { questionView } from '../views/match.js';
import { missedView } from '../views/report.js';
import {
  backView,
  choicesView,
  GRADE_PROMPT,
  outcomeView,
  scoreView,
  teachingView,
} from '../views/sitting.js';
import { interruptFor } from './invitations.js';
import type { Terminal } from './terminal.js';
import { answerIn } from './typed-answer.js';

const RATING = /^[1-4]$/;

/**
 * Leads through a sitting and shows how it went. A script's sitting has the style `script`, or is of flashcards, and
 * reads one line for each `question`.
 */
export async function runSitting(terminal: Terminal, practice: PracticeModel): Promise<void> {
  const { model, screen, json, prefix } = terminal;
  const isScript = json || !screen.isLive;
  let shownDeck: string | undefined;

  /** Resolves to nothing if the learner stops. */
  async function read(prompt: string): Promise<string | undefined> {
    for (;;) {
      const line = await terminal.readLine(prompt, () => !model.invitations.urgent);
      if (line !== undefined || !model.invitations.urgent)
        return typeof line === 'string' && (json || line.trim() !== '/quit') ? line : undefined;
      await interruptFor(terminal, model.invitations.urgent);
      terminal.note(dim('\nBack to your practice.'));
    }
  }

  /** Does one action and shows what came of it. */
  async function act(action: () => unknown): Promise<void> {
    const { last } = practice.state;
    try {
      await action();
    } catch (error) {
      if (!hasCode(error, 'unknown-word', 'interrupted')) throw error;
      screen.note(printable((error as Error).message));
    }
    const outcome = practice.state.last;
    if (outcome && outcome !== last && !json) screen.print(outcomeView(outcome));
  }

  /** Returns whether the line was one of a person's commands. */
  async function runCommand(line: string): Promise<boolean> {
    const command = isScript ? '' : line.trim();
    const { claimable, canUndo, exercise, judge } = practice;
    if (command === '/undo') {
      await act(() => practice.undo());
      terminal.note(dim(canUndo ? '    Undone.' : '    There is nothing to undo.'));
    } else if (command === '/right') {
      if (claimable) await act(() => practice.claim(claimable));
      else terminal.note(dim('    There is no wrong answer to count as right.'));
    } else if (command === '/suspend') {
      if (exercise && judge.suspend) await act(() => practice.suspend());
      else terminal.note(dim('    There is no word to suspend.'));
    } else return false;
    return true;
  }

  /** Shows the current step. Returns its prompt, unless it waits for nothing. */
  function present({ card, choices, ...asked }: Exercise): string | undefined {
    const { step, count, state } = practice;
    const { deck, word, from, to } = asked;
    if (deck !== shownDeck) terminal.note(dim(`\n${printable(deck)} · ${direction(from, to)}`));
    shownDeck = deck;
    if (step?.kind === 'teach' && card) {
      terminal.show({ event: 'teach', deck, word, ...card }, teachingView({ word, ...card }));
      return isScript ? undefined : dim('Enter goes on › ');
    }
    if (step?.kind === 'choose' && choices) {
      screen.print(choicesView(word, choices));
      return `Which one? (1-${choices.texts.length}) › `;
    }
    if (state.isFlipped) return GRADE_PROMPT;
    if (isScript && step?.kind === 'flip' && card)
      terminal.show({ event: 'card', deck, word, ...card }, backView(card));
    terminal.show({ event: 'question', index: count.index, ...asked });
    return questionView({ index: count.index, word }, count.words);
  }

  async function respond({ deck, word, card, choices }: Exercise, line: string): Promise<void> {
    const kind = practice.step?.kind;
    const text = line.trim();
    if (kind === 'teach') return practice.next();
    if (kind === 'choose') {
      const choice = choices?.texts.findIndex((each, at) => text === String(at + 1) || text === each) ?? -1;
      if (choice >= 0 || text === '') await act(() => practice.choose(choice));
      return;
    }
    if (kind === 'flip' && card && (!isScript || RATING.test(text))) {
      const { isFlipped } = practice.state;
      practice.flip();
      if (!isFlipped && !isScript) return screen.print(backView(card));
      if (!RATING.test(text)) return;
      const rating = Number(text) as Rating;
      return act(async () => {
        await practice.grade(rating);
        terminal.show({ event: 'verdict', verdict: rating === 1 ? 'wrong' : 'right', ...card, rating });
      });
    }
    await act(async () => {
      const ruling = (await practice.answer(line)) ?? {};
      terminal.appeals.offer(ruling, { deck, word, typed: line });
      terminal.show({ event: 'verdict', ...ruling });
    });
  }

  for (;;) {
    const { exercise } = practice;
    // The last answer too can be claimed or undone, so a person is asked before the end.
    const commands = [practice.claimable && '/right', practice.canUndo && '/undo'].filter(Boolean);
    if (!exercise && (isScript || commands.length === 0)) break;
    const prompt = exercise ? present(exercise) : dim(`Enter ends; ${commands.join(' or ')} › `);
    const line = prompt === undefined ? '' : await read(prompt);
    if (line === undefined) break;
    if (await runCommand(line)) continue;
    const answer = answerIn(terminal, line);
    if (answer === undefined) continue;
    if (!exercise) break;
    await respond(exercise, answer);
  }
  const { summary } = practice;
  const lines = [scoreView(summary), ...missedView(summary.missed, prefix)];
  terminal.show({ event: 'practiceEnded', ...summary }, summary.answered > 0 ? lines.join('\n') : undefined);
}

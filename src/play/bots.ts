import type { Participant } from '../domain/results/result.js';
import type { GameMode } from '../games/mode.js';
import type { Bot, Setup } from '../games/rules.js';
import { DEFAULT_DIFFICULTY } from '../protocol/games.js';
import { shownAnswer } from '../words/notation/shown.js';
import { BOT } from './match-setup.js';
import type { PlayServices } from './services.js';

export function botOf(difficulty = DEFAULT_DIFFICULTY): Participant {
  return { ...BOT, difficulty };
}

/** Starts a match's bot. That of a board thinks in the game worker, which must be told when the match is over. */
export function startBot(
  { random, games }: PlayServices,
  mode: GameMode,
  name: string,
  setup: Setup,
  seat: number,
  difficulty = DEFAULT_DIFFICULTY,
): { bot: Bot; stop?(): void } {
  if (mode.bot) return { bot: mode.bot(setup, random, difficulty) };
  const { match, cards, judging } = setup;
  const vocabulary = cards.map((card): [string, string] => [card.word, shownAnswer(card, judging)]).sort();
  // A bot whose worker has crashed stops moving, and the log says why.
  const inWorker = <Result>(job: (worker: Awaited<ReturnType<typeof games>>) => Promise<Result>) =>
    games()
      .then(job)
      .catch(() => undefined);
  inWorker((worker) => worker.addBot(match, { mode: name, seat, difficulty, vocabulary, seed: random() }));
  return {
    bot: (event) => inWorker((worker) => worker.showBot(match, event)),
    stop: () => inWorker((worker) => worker.removeBot(match)),
  };
}

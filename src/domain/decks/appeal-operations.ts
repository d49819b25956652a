import { excerpt } from '../../base/text.js';
import { step, type Work } from '../../base/work.js';
import type { Text } from '../../i18n/format.js';
import { QuizzleError, type Reason } from '../../protocol/errors.js';
import type { Appeal, Reply, Request } from '../../protocol/messages.js';
import type { AppealedAnswer, OwnAppeal } from '../../protocol/requests/appeals.js';
import { faultOf, MAX_ANSWERS } from '../../words/cards.js';
import { addTo } from '../../words/deck.js';
import { judge, makesQuestion } from '../../words/judge.js';
import { splitSenses } from '../../words/senses.js';
import type { Accounts } from '../accounts/accounts.js';
import { hiddenFrom } from '../classes/visibility.js';
import type { Features } from '../features.js';
import { correctAnswer } from '../learning/history.js';
import { claimOf, type FiledAppeal, SHOWN_NAMES, withFewNames } from './appeals.js';
import { ownerOf, SERVER, unknownDeck } from './deck-ids.js';
import { APPEALABLE_ENTRIES, ENTRIES_AT_ONCE, type WrongAnswer, wrongAnswerFinder } from './wrong-answers.js';

export function appealOperations(features: Features, accounts: Accounts) {
  const { appeals, answerLog, classes, decks, schedules } = features;
  const findWrongAnswer = wrongAnswerFinder(features);

  /** The admin may see every name. */
  const withoutHidden = (owner: string, list: Appeal[]) => {
    if (owner === SERVER) return list;
    const hidden = hiddenFrom(
      owner,
      list.flatMap(({ players }) => players),
      classes,
      accounts,
    );
    return list.map((appeal) => ({ ...appeal, players: appeal.players.filter((name) => !hidden.has(name)) }));
  };

  const shownTo = (owner: string, list: Appeal[]) => {
    const ids = new Set(list.map(({ deck }) => deck));
    const names = new Map(Array.from(ids, (id) => [id, decks.nameFor(owner, id)]));
    return withoutHidden(owner, list.map(withFewNames)).map((appeal) => ({
      ...appeal,
      deck: names.get(appeal.deck) as string,
      appealedWord: undefined,
    }));
  };

  /** Counts an accepted answer as right, each time that the player has given it since the one that they appealed. */
  function* correct(player: string, filed: FiledAppeal, now: number): Work {
    const { deck, word, entry } = filed;
    if (entry === undefined) return;
    const to = yield* step(() => decks.exists(deck) && decks.open(deck).to);
    if (!to) return;
    const claim = claimOf(filed);
    const end = Math.min(entry + APPEALABLE_ENTRIES, yield* step(() => answerLog.countOf(player)));
    const times: number[] = [];
    for (let first = entry; first < end; first += ENTRIES_AT_ONCE) {
      for (const each of yield* step(() => answerLog.range(player, first, ENTRIES_AT_ONCE))) {
        const isGiven = each.attempts.some(
          ({ word: asked, typed }) =>
            asked === word &&
            typed !== undefined &&
            claimOf({ deck: each.deck, word, answer: asAppealed(typed, to) }) === claim,
        );
        if (isGiven) times.push(each.at);
      }
    }
    // The answers of a quiz that is still running are not in the log yet.
    if (times.length === 0) return;
    yield* step(() => {
      if (!appeals.markCorrected(player, filed)) return;
      for (const at of times)
        correctAnswer(schedules, { user: player, deck }, { kind: 'accepted', word, at }, now);
    });
  }

  return {
    *appeal(
      account: string,
      wanted: Request<'appeal'>,
      now: number,
    ): Work<Reply<'appeal'> & { owner: string }> {
      const found = yield* findWrongAnswer(account, wanted);
      const { id, card, typed, entry, nickname } = found;
      const claim: AppealedAnswer = { deck: id, word: card.word, answer: asAppealed(typed, found.deck.to) };
      const { deck, isAccepted } = yield* step(() => {
        const deck = decks.nameFor(account, id);
        if (!decks.exists(id)) throw unknownDeck(deck);
        // A classmate's appeal for the same answer may have been accepted since it was given.
        const isAccepted = appeals.statusesOf([claim])[0] === 'accepted';
        const fault = isAccepted ? undefined : faultOfAppeal(found);
        if (fault) throw new QuizzleError('invalid-request', 'cannot-appeal', { fault });
        const isRaised =
          !isAccepted &&
          appeals.raise(nickname ?? account, id, claim.word, claim.answer, nickname !== undefined);
        if (nickname === undefined)
          appeals.file(accounts.known(account).user.name, {
            ...claim,
            entry,
            raisedFor: isRaised ? entry : undefined,
          });
        return { deck, isAccepted };
      });
      if (isAccepted && nickname === undefined) yield* correct(account, { ...claim, entry }, now);
      return { ...claim, deck, accepted: isAccepted || undefined, owner: ownerOf(id) };
    },

    appeals: (owner: string, accepted: boolean) =>
      shownTo(owner, accepted ? appeals.accepted(owner) : appeals.open(owner)),

    waitingAppeals(owner: string): Reply<'waitingAppeals'> {
      const open = withoutHidden(owner, appeals.open(owner).map(withFewNames));
      const names = new Set(open.flatMap(({ players, guests = [] }) => [...players, ...guests]));
      return { count: open.length, players: [...names].slice(0, SHOWN_NAMES) };
    },

    /** `players` are the users who made these appeals. */
    *settleAppeals(
      owner: string,
      ids: number[],
      accept: boolean,
      now: number,
    ): Work<{ appeals: Appeal[]; players: string[] }> {
      const settled = yield* step(() => appeals.settle(owner, ids, accept));
      const claims = new Map<string, string[]>();
      for (const appeal of settled) {
        const claim = claimOf(appeal);
        for (const player of appeal.players) addTo(claims, player, claim);
        yield;
      }
      for (const [player, theirs] of accept ? claims : []) {
        for (const filed of yield* step(() => appeals.filedBy(player)))
          if (theirs.includes(claimOf(filed))) yield* correct(player, filed, now);
      }
      return { appeals: yield* step(() => shownTo(owner, settled)), players: [...claims.keys()] };
    },

    /** It also makes the corrections that could not be made when an appeal was accepted. */
    *myAppeals(user: string, now: number): Work<OwnAppeal[]> {
      const byDeck = new Map<string, FiledAppeal[]>();
      const all = yield* step(() => appeals.filedBy(user));
      for (const filed of all) addTo(byDeck, filed.deck, filed);
      const shown = new Map<FiledAppeal, OwnAppeal>();
      for (const [id, some] of byDeck) {
        const { deck, statuses } = yield* step(() => ({
          deck: decks.nameFor(user, id),
          statuses: decks.exists(id) ? appeals.statusesOf(some) : [],
        }));
        for (const [at, status] of statuses.entries()) {
          const filed = some[at] as FiledAppeal;
          if (status === 'accepted') yield* correct(user, filed, now);
          shown.set(filed, { deck, word: filed.word, answer: filed.answer, status });
        }
      }
      return all.flatMap((filed) => shown.get(filed) ?? []);
    },
  };
}

function asAppealed(typed: string, language: string): string {
  return splitSenses(typed, language).join(', ');
}

function faultOfAppeal({ deck, card, typed }: WrongAnswer): Text | undefined {
  const [answer = '', ...more] = splitSenses(typed, deck.to);
  const about = (id: Reason, text: string): Text => ({ id, params: { text: excerpt(text) } });
  let fault = more.length > 0 ? about('appeal-several-answers', typed) : faultOf(answer);
  if (judge(answer, card, deck).verdict === 'right') fault ??= about('appeal-already-listed', answer);
  if (!makesQuestion({ word: card.word, answers: [answer] }, deck))
    fault ??= about('appeal-word-itself', answer);
  if (card.answers.length >= MAX_ANSWERS) fault ??= about('appeal-no-room', card.word);
  return fault;
}

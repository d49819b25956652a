// The server that one would build from well-known parts to keep WordQuizzle's promises for a duel. It validates its
// input, calls the product's judge, draw, schedule and rating, and reports a result only once SQLite has synced it.
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { drawCards } from '../../src/domain/challenges/draw.js';
import { ReviewSchedule } from '../../src/domain/learning/review-schedule.js';
import { dayOf } from '../../src/domain/ratings/ratings.js';
import { afterDuel, entering, NEW_SKILL, type Skill } from '../../src/domain/ratings/skill.js';
import { DEFAULT_WORDS, REQUESTS } from '../../src/protocol/messages.js';
import { attemptAt } from '../../src/words/attempt.js';
import { Deck } from '../../src/words/deck.js';
import { readLexicon } from '../../src/workers/lexicons.js';
import * as game from './shared/game.js';
import { serve } from './shared/socket-io-server.js';
import { SqliteStore } from './shared/sqlite-store.js';

const DECK = 'it-en';

const store = new SqliteStore(join(dirname(process.argv[2] as string), 'peer.sqlite'), game.allPlayers());
const deck = new Deck({ from: 'it', to: 'en', cards: game.deck, levels: game.levels });
const lexicon = await readLexicon(new URL('../../dist/lexicon-en.bin', import.meta.url));
const judging = { from: deck.from, to: deck.to, lexicon };

/** What is read from the database once for each player, and then kept in memory. */
const learners = new Map<game.Player, { schedule: ReviewSchedule; skill: Skill; rivals: Set<string> }>();

function learnerOf(player: game.Player) {
  let learner = learners.get(player);
  if (!learner) {
    const { skill = NEW_SKILL, rivals, answers } = store.read(player.name);
    learner = { schedule: new ReviewSchedule(), skill, rivals: new Set(rivals) };
    for (const entry of answers) learner.schedule.learn(entry);
    learners.set(player, learner);
  }
  return learner;
}

game.useBackend({
  draw(players) {
    const memories = players.map((player) => learnerOf(player).schedule.decks.get(DECK));
    return drawCards(deck, undefined, DEFAULT_WORDS, memories, Math.random);
  },

  attemptAt: (card, text) => attemptAt(card, text, judging),

  save({ match, cards, sides }, onSaved) {
    const at = Date.now();
    const rivalOf = (seat: number) => sides[1 - seat] as game.Side;
    const skills = sides.map(({ player }, seat) => {
      const { skill, rivals } = learnerOf(player);
      return entering(skill, dayOf(at), !rivals.has(rivalOf(seat).player.name));
    });
    const seats = sides.map(({ player, points, attempts, times }, seat) => {
      const learner = learnerOf(player);
      const rival = rivalOf(seat);
      const result = (1 + Math.sign(points - rival.points)) / 2;
      learner.skill = afterDuel(skills[seat] as Skill, skills[1 - seat] as Skill, result).skill;
      learner.rivals.add(rival.player.name);
      learner.schedule.learn({ at, deck: DECK, attempts });
      return {
        name: player.name,
        rival: rival.player.name,
        points,
        result,
        skill: learner.skill,
        attempts,
        times,
      };
    });
    store.save({ match, at, deck: DECK, cards, seats }, onSaved);
  },
});

serve((name, payload) => v.parse(REQUESTS[name].schema, payload) as typeof payload);

import { type Command, Option } from 'commander';
import { reverseOf } from '../src/protocol/deck-names.js';
import { DEFAULT_MODE } from '../src/protocol/games.js';
import { DEFAULT_HISTORY, MAX_HISTORY, MAX_SECONDS, type Request } from '../src/protocol/messages.js';
import { STANDINGS_BY } from '../src/protocol/ratings.js';
import { addAppealCommands, addPlayerAppealCommands } from './appeal-commands.js';
import { BOT_OPTION, botRequestOf } from './bot-option.js';
import { addClassmatesCommand } from './classmates-command.js';
import { define } from './define.js';
import { UsageError } from './failure.js';
import {
  LEVEL_OPTION,
  matchRequestOf,
  REVERSE_OPTION,
  withDirection,
  withMatchOptions,
} from './match-options.js';
import { wholeNumber } from './options.js';
import type { Query } from './queries.js';
import * as queries from './queries.js';
import { addRoomCommands, type RoomRunner } from './room-commands.js';
import { addPracticeCommands, type StudyRunner } from './study-commands.js';

/** How a shell, or the lobby inside `play`, carries out the commands that both have. */
export interface Runner extends RoomRunner, StudyRunner {
  /** For what a guest may ask too. */
  askOpenly(query: Query): Promise<void>;
  challenge(request: Request<'challenge'>): Promise<void>;
  quick(request: Request<'quick'>): Promise<void>;
  rematch(): Promise<void>;
  watch(code: string): Promise<void>;
  replay(match: string, speed: number | undefined): Promise<void>;
  daily(deck: string | undefined): Promise<void>;
}

const MAX_SPEED = 100;

/** Returns `deck`, to which a shell adds the commands that work on files. */
export function addPlayerCommands(program: Command, run: Runner): Command {
  addPeopleCommands(program, run);
  addClassmatesCommand(program, run.ask);
  addMatchCommands(program, run);
  addRoomCommands(program, run);
  addStudyCommands(program, run);
  return addDeckCommands(program, run);
}

function addPeopleCommands(program: Command, { ask }: Runner): void {
  const friends = define(
    program,
    'friends',
    'list your friends and who is online',
    'friends',
    'friends add bo',
  ).action(() => ask(queries.friends));
  define(friends, 'add <name>', 'become friends, both ways at once', 'friends add bo').action((name) =>
    ask(queries.addFriend(name)),
  );
  define(friends, 'remove <name>', 'end a friendship, both ways', 'friends remove bo').action((name) =>
    ask(queries.removeFriend(name)),
  );
  define(
    program,
    'block [name]',
    'end a friendship and stop that user adding you; alone, list the blocked',
    'block bo',
  ).action((name) => ask(name === undefined ? queries.blocked : queries.block(name)));
  define(program, 'unblock <name>', 'let them add you again', 'unblock bo').action((name) =>
    ask(queries.unblock(name)),
  );
  define(program, 'score', 'show your score', 'score --as bo').action(() => ask(queries.score));
  define(program, 'ranking', 'rank you and your friends', 'ranking', 'ranking --all --by rating')
    .option('--all', "the server's top players, and your place among all")
    .addOption(
      new Option('--by <order>', "all points, skill, or this week's points")
        .choices(['score', ...STANDINGS_BY])
        .default('score'),
    )
    .action(({ all, by }) => ask(queries.ranking(all, by)));
}

function addMatchCommands(program: Command, run: Runner): void {
  const defaults = { mode: DEFAULT_MODE, words: "the mode's own", seconds: "the mode's own" };
  withMatchOptions(
    define(
      program,
      'challenge',
      'invite a friend and play',
      'challenge bo --deck en-es --level 1',
      'challenge --bot hard --mode MODE',
    )
      .argument('[name]', 'a friend')
      .option(...BOT_OPTION)
      .option('--later', 'play now, and let the friend play the same words within a week'),
    defaults,
    MAX_SECONDS,
  ).action(async (name, options) => {
    if (Boolean(options.bot) === (name !== undefined)) throw new UsageError('name-or-bot');
    await run.challenge({ ...(await matchRequestOf(options)), ...botRequestOf(options.bot), name });
  });
  withMatchOptions(
    define(program, 'quick', 'play the next person who asks for the same', 'quick', 'quick --mode MODE'),
    defaults,
    MAX_SECONDS,
  ).action(async (options) => run.quick(await matchRequestOf(options)));
  define(program, 'rematch', 'play your last match again', 'rematch').action(() => run.rematch());
  define(program, 'modes', 'list the games that --mode takes', 'modes').action(() =>
    run.askOpenly(queries.modes),
  );
  define(
    program,
    'watch <code>',
    'watch a match that a player has shared; needs no account',
    'watch K7QM4TZP',
  ).action((code) => run.watch(code));
  define(
    program,
    'report <match>',
    'show the report of one of your matches; history lists them',
    'report 3f9c01b27ad4',
  ).action((match) => run.ask(queries.report(match)));
  define(
    program,
    'replay <match>',
    'play back one of your matches; history lists them',
    'replay 3f9c01b27ad4 --speed 2',
  )
    .option('--speed <times>', 'how much faster', wholeNumber(1, MAX_SPEED))
    .action((match, { speed }) => run.replay(match, speed));
}

function addStudyCommands(program: Command, run: Runner): void {
  define(program, 'daily', "play today's ten words, or see your result", 'daily', 'daily --deck fr-en')
    .option('--deck <deck>', 'the deck (default: the one that you last played or practised)')
    .option(...REVERSE_OPTION)
    .action((options) => run.daily(withDirection(options).deck));
  define(program, 'today', 'show what is waiting today, and your streak', 'today').action(() =>
    run.ask(queries.today()),
  );
  addPracticeCommands(program, run);
  define(
    program,
    'history',
    'list your matches, with the ids that report and replay take',
    'history --limit 5',
  )
    .option('--limit <count>', `how many (default: ${DEFAULT_HISTORY})`, wholeNumber(1, MAX_HISTORY))
    .action(({ limit }) => run.ask(queries.history(limit)));
  addPlayerAppealCommands(program, (query) => run.ask(query));
}

function addDeckCommands(program: Command, { ask, askOpenly }: Runner): Command {
  const deck = define(
    program,
    'deck',
    'look at decks, and bring your own',
    'deck list',
    'deck import week3.xlsx --from fr --to en',
  );
  define(deck, 'list', 'list the decks', 'deck list').action(() => askOpenly(queries.decks));
  define(deck, 'show <deck>', "show a deck's words and translations", 'deck show it-en --level 1')
    .option(...LEVEL_OPTION)
    .option(...REVERSE_OPTION)
    .action((name, { level, reverse }) =>
      askOpenly(queries.wholeDeck(reverse ? reverseOf(name) : name, level)),
    );
  define(deck, 'share <deck>', 'get a code with which others add your deck', 'deck share week3')
    .option('--stop', 'make it private again')
    .addOption(new Option('--new-code', 'replace its code; those who added it lose it').conflicts('stop'))
    .action((name, { stop, newCode }) => ask(queries.shareDeck(name, stop, newCode)));
  define(
    deck,
    'rename <deck> <name>',
    'rename your deck, also for those who added it',
    'deck rename week3 animals',
  ).action((old, name) => ask(queries.renameDeck(old, name)));
  define(deck, 'add <code>', 'add a deck that someone shared', 'deck add K7QM-4TZP').action((code) =>
    ask(queries.addDeck(code)),
  );
  define(deck, 'delete <deck>', 'delete your deck, or drop one that you added', 'deck delete week3').action(
    (name) => ask(queries.deleteDeck(name)),
  );
  addAppealCommands(deck, 'your decks', ask);
  return deck;
}

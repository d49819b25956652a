import { counted, printable, quoted } from '../../src/base/text.js';
import type { Reply } from '../../src/index.js';
import type { Appeal } from '../../src/protocol/messages.js';
import type { AppealedAnswer } from '../../src/protocol/requests/appeals.js';
import { bold, cyan, dim, green, red, yellow } from '../style.js';
import { list } from './format.js';

const SHOWN_NAMES = 5;

const pairView = ({ word, answer }: AppealedAnswer) =>
  `${cyan(printable(word))} › ${bold(printable(answer))}`;

export function appealView({ deck, word, answer, accepted }: Reply<'appeal'>): string {
  if (accepted) return `${quoted(answer)} has been accepted for ${quoted(word)}.`;
  return `Whoever looks after ${printable(deck)} will see that you answered ${quoted(answer)} for ${quoted(word)}.`;
}

export function appealsView(appeals: Appeal[], footer: string): string {
  if (appeals.length === 0) return 'There are none.';
  const rows = appeals.map((appeal) => {
    const { id, deck, players, guests = [] } = appeal;
    const names = list([...players, ...guests.map((name) => `${name} (guest)`)], SHOWN_NAMES);
    return `${String(id).padStart(4)}  ${pairView(appeal)}  ${dim(`${printable(deck)} · ${names}`)}`;
  });
  return [...rows, '', footer].join('\n');
}

export function ownAppealsView({ appeals }: Reply<'myAppeals'>, prefix: string): string {
  if (appeals.length === 0) return `You have made none. After a wrong answer, try \`${prefix}appeal WORD\`.`;
  const colours = { waiting: yellow, accepted: green, rejected: red };
  return appeals
    .map(
      (each) =>
        `${colours[each.status](each.status.padEnd(8))}  ${pairView(each)}  ${dim(printable(each.deck))}`,
    )
    .join('\n');
}

/** Gives no line if no appeal is waiting. */
export function waitingAppealsView({ count, players }: Reply<'waitingAppeals'>, prefix: string): string[] {
  if (count === 0) return [];
  const waiting = `${counted(count, 'appeal')} from ${list(players, SHOWN_NAMES)} ${count === 1 ? 'is' : 'are'} waiting.`;
  return [`${yellow(waiting)} See \`${prefix}deck appeals\`.`];
}

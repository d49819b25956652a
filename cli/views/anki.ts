import { counted, printable } from '../../src/base/text.js';
import type { PackageImport } from '../../src/client/anki.js';
import type { Part } from '../../src/words/anki/choice.js';
import type { PackageFile } from '../../src/words/anki/file.js';
import { bold, dim } from '../style.js';

/** A package's decks and note types, where there is a choice, with a mark on those that were taken. */
export function partsView({ decks, noteTypes }: PackageFile): string {
  const section = (title: string, flag: string, parts: Part[], isTaken: (part: Part) => boolean) => {
    if (parts.length < 2) return '';
    const rows = parts.map((part) => {
      const text = `${printable(part.name)} (${counted(part.notes, 'note')})`;
      return isTaken(part) ? `* ${text}` : dim(`  ${text}`);
    });
    return `${bold(title)} ${dim(`(* is taken; ${flag} chooses)`)}\n${rows.join('\n')}\n\n`;
  };
  const chosen = decks.filter(({ isChosen }) => isChosen);
  const isInChosen = ({ name }: Part) => chosen.some((deck) => `${name}::`.startsWith(`${deck.name}::`));
  return (
    section('Decks', '--anki-deck', decks, isInChosen) +
    section('Note types', '--note-type', noteTypes, ({ isChosen }) => isChosen)
  );
}

export function newInPackageView({ added, reviews }: Pick<PackageImport, 'added' | 'reviews'>): string {
  return `Added ${counted(added, 'entry', 'entries')} and ${counted(reviews, 'review')}.`;
}

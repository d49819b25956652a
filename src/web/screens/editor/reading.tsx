import type { Card } from '../../../protocol/messages.js';
import { detailsOf } from '../../../words/card-details.js';
import type { Languages } from '../../../words/languages.js';
import { acceptedAnswers, readWord } from '../../../words/notation/shown.js';
import { rich } from '../../text.js';

const SHOWN_ACCEPTED = 12;

/** How a row's notation is read. It says nothing of a row that has one plain answer. */
export function Reading({ card, from, to }: Languages & { card: Card }) {
  const { accepted, ...inAnswers } = acceptedAnswers(card, { from, to });
  const { forms = [], reading } = { ...inAnswers, ...readWord(card.word, from).details, ...detailsOf(card) };
  const isPlain = accepted.length <= 1 && accepted.join() === card.answers.join();
  const listed = (texts: string[], lang?: string) => <bdi lang={lang}>{texts.join(' · ')}</bdi>;
  return (
    <>
      {accepted.length > 0 && !isPlain && (
        <small>
          {rich(
            'editor.accepts',
            { answers: listed(accepted.slice(0, SHOWN_ACCEPTED), to) },
            { more: Math.max(0, accepted.length - SHOWN_ACCEPTED) },
          )}
        </small>
      )}
      {forms.length > 0 && <small>{rich('editor.has-forms', { forms: listed(forms) })}</small>}
      {reading && <small>{rich('editor.has-reading', { reading: listed([reading]) })}</small>}
    </>
  );
}

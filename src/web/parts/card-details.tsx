import type { CardDetails } from '../../protocol/messages.js';

/** The languages of the prompt and of the answers, where the screen knows them. */
export interface Direction {
  from?: string;
  to?: string;
}

/** A card's forms, reading, example, note and tags. */
export function Details({ card = {}, from, to }: Direction & { card?: CardDetails }) {
  const { forms, reading, example, exampleTranslation, note, tags, reversed } = card;
  if (!(forms || reading || example || note || tags)) return null;
  const [own, other] = reversed ? [to, from] : [from, to];
  return (
    <span class="details">
      {(forms || reading) && (
        <span>
          {forms && <bdi lang={own}>{forms.join(', ')}</bdi>}{' '}
          {reading && <bdi class="reading">{reading}</bdi>}
        </span>
      )}
      {example && (
        <span>
          <i>
            <bdi lang={own}>{example}</bdi>
          </i>{' '}
          {exampleTranslation && <bdi lang={other}>{exampleTranslation}</bdi>}
        </span>
      )}
      {(note || tags) && (
        <span>
          {note && <bdi>{note}</bdi>} {tags && <bdi>{tags.map((tag) => `#${tag}`).join(' ')}</bdi>}
        </span>
      )}
    </span>
  );
}

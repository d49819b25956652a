import { useState } from 'preact/hooks';
import { fetchDeck } from '../../../client/decks.js';
import { MAX_ASSIGNMENT_WORDS } from '../../../protocol/assignments.js';
import type { Card, Request } from '../../../protocol/messages.js';
import { Field } from '../../parts/form.js';
import { useLoaded } from '../../parts/hooks.js';
import { connection } from '../../state/connection.js';
import { meanings, t } from '../../text.js';

export type DeckPart = Pick<Request<'assign'>, 'tag' | 'first' | 'last' | 'words'>;

interface Props {
  deck: string;
  level?: number;
  from: string;
  to: string;
  part: DeckPart;
  setPart(part: DeckPart): void;
}

/** The deck's words are fetched only once the teacher asks for a part. */
export function DeckPartChoice(props: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={() => setOpen(true)}>
      <summary>{t('assign.part')}</summary>
      {isOpen && <PartFields key={`${props.deck} ${props.level}`} {...props} />}
    </details>
  );
}

function PartFields({ deck, level, from, to, part, setPart }: Props) {
  const [cards = []] = useLoaded(async () => fetchDeck(await connection(), deck, level));
  const { tag, first = 1, last, words = [] } = part;
  const tags = [...new Set(cards.flatMap((card) => card.tags ?? []))];
  const tagged = cards.filter((card) => tag === undefined || card.tags?.includes(tag));
  const inRange = tagged.slice(first - 1, last);
  const narrow = (change: DeckPart) => setPart({ ...part, ...change, words: undefined });
  const toggle = ({ word }: Card) => {
    const next = words.includes(word) ? words.filter((each) => each !== word) : [...words, word];
    setPart({ ...part, words: next.length > 0 ? next : undefined });
  };
  const bound = (label: string, name: 'first' | 'last', usual: number) => (
    <Field
      label={label}
      type="number"
      min={1}
      max={tagged.length || undefined}
      placeholder={String(usual)}
      required={false}
      onInput={({ currentTarget: { value } }) => narrow({ [name]: Number(value) || undefined })}
    />
  );
  return (
    <div class="stack">
      <div class="fields">
        {tags.length > 0 && (
          <label class="wide">
            {t('assign.tag')}
            <select onChange={({ currentTarget: { value } }) => narrow({ tag: value || undefined })}>
              <option value="">{t('assign.any-tag')}</option>
              {tags.map((each) => (
                <option key={each}>{each}</option>
              ))}
            </select>
          </label>
        )}
        {bound(t('assign.first'), 'first', 1)}
        {bound(t('assign.last'), 'last', tagged.length)}
      </div>
      <p role="status">
        <b>{t('deck.size', { count: words.length || inRange.length })}</b>
      </p>
      <fieldset class="word-picker">
        <legend>{t('assign.choose')}</legend>
        {inRange.slice(0, MAX_ASSIGNMENT_WORDS).map((card, at) => (
          <label key={card.word} class="check">
            <input type="checkbox" checked={words.includes(card.word)} onChange={() => toggle(card)} />
            <span>
              {first + at}. <bdi lang={from}>{card.word}</bdi>
              <small lang={to} dir="auto">
                {meanings(card.answers)}
              </small>
            </span>
          </label>
        ))}
      </fieldset>
    </div>
  );
}

import { useState } from 'preact/hooks';
import { forwardOf, reverseOf } from '../../protocol/deck-names.js';
import { type DeckSummary, MAX_WORDS } from '../../protocol/messages.js';
import { request } from '../state/connection.js';
import { deviceStorage } from '../state/storage.js';
import { direction, t } from '../text.js';
import { Field, type Fields } from './form.js';
import { useLoaded } from './hooks.js';

/** `anyDeck` names the choice of no deck, where there is one. With `suitsPlayers`, the server picks a level unless one is chosen. */
export function DeckChoice({ anyDeck, suitsPlayers }: { anyDeck?: string; suitsPlayers?: boolean }) {
  const [listed] = useLoaded(() => request('decks'));
  const decks = listed?.decks.flatMap(bothWays) ?? [];
  const [wanted, setWanted] = useState(anyDeck ? '' : deviceStorage.getItem('deck'));
  const chosen = decks.find(({ deck }) => deck === wanted) ?? (anyDeck ? undefined : decks[0]);
  return (
    <div class="fields">
      <label class="wide">
        {t('settings.deck')}
        <select
          name="deck"
          value={chosen?.deck ?? ''}
          onChange={({ currentTarget: { value } }) => {
            setWanted(value);
            deviceStorage.setItem('deck', value);
          }}
        >
          {anyDeck && <option value="">{anyDeck}</option>}
          {decks.map((each) => (
            <option key={each.deck} value={each.deck}>
              {deckOption(each)}
            </option>
          ))}
        </select>
      </label>
      <label>
        {t('settings.level')}
        <select name="level" disabled={!chosen?.levels}>
          <option value="">{t(suitsPlayers ? 'settings.automatic' : 'settings.any-level')}</option>
          {Array.from({ length: chosen?.levels ?? 0 }, (_, at) => (
            <option key={at}>{at + 1}</option>
          ))}
        </select>
      </label>
      <label class="check wide">
        <input type="checkbox" name="strict" />
        {t('settings.strict-about')}
      </label>
    </div>
  );
}

export function deckOption(deck: DeckSummary): string {
  return deck.levels
    ? direction(deck)
    : t('settings.own-deck', { deck: forwardOf(deck.deck), direction: direction(deck) });
}

/** The other direction of a built-in deck is listed already. */
export function bothWays(deck: DeckSummary): DeckSummary[] {
  return deck.levels ? [deck] : [deck, { ...deck, deck: reverseOf(deck.deck), from: deck.to, to: deck.from }];
}

/** The defaults are placeholders, since the server fits the number of words to a small deck. */
export function LengthChoice(props: {
  words?: number | string;
  seconds: number;
  mostSeconds: number;
  secondsLabel: string;
}) {
  return (
    <div class="fields">
      {props.words !== undefined && (
        <Field
          label={t('settings.words')}
          name="words"
          type="number"
          min={1}
          max={MAX_WORDS}
          placeholder={String(props.words)}
          required={false}
        />
      )}
      <Field
        label={props.secondsLabel}
        name="seconds"
        type="number"
        min={1}
        max={props.mostSeconds}
        placeholder={String(props.seconds)}
        required={false}
      />
    </div>
  );
}

export function settingsOf(field: Fields) {
  const number = (name: string) => Number(field(name)) || undefined;
  return {
    deck: field('deck') || undefined,
    level: number('level'),
    strict: field('strict') !== '' || undefined,
    words: number('words'),
    seconds: number('seconds'),
  };
}

import type { ComponentProps } from 'preact';
import { useState } from 'preact/hooks';
import { baseLanguage } from '../../base/language-tag.js';
import { forwardOf, reverseOf } from '../../protocol/deck-names.js';
import { type DeckSummary, MAX_WORDS } from '../../protocol/messages.js';
import { request } from '../state/connection.js';
import { locale } from '../state/language.js';
import { deviceStorage } from '../state/storage.js';
import { direction, t } from '../text.js';
import { Field, type Fields } from './form.js';
import { useLoaded } from './hooks.js';

type DeckProps = {
  /** Names the choice of no deck, where there is one. */
  anyDeck?: string;
  /** The server picks a level unless one is chosen. */
  suitsPlayers?: boolean;
};

/** Makes it the deck that this browser's forms offer first. */
export function rememberDeck(deck: string): void {
  deviceStorage.setItem('deck', deck);
}

export function DeckChoice() {
  const { deck, level, strict } = useDeckFields({});
  return (
    <div class="fields">
      {deck}
      {level}
      {strict}
    </div>
  );
}

/** The deck's fields one by one, for a form that keeps them apart. */
export function useDeckFields({ anyDeck, suitsPlayers }: DeckProps) {
  const [listed] = useLoaded(() => request('decks'));
  const decks = listed?.decks.flatMap(bothWays) ?? [];
  const [wanted, setWanted] = useState(anyDeck ? '' : deviceStorage.getItem('deck'));
  // Someone who reads the page in German starts from German words.
  const usual = decks.find(({ deck }) => deck === `${baseLanguage(locale.value)}-en`) ?? decks[0];
  const chosen = decks.find(({ deck }) => deck === wanted) ?? (anyDeck ? undefined : usual);
  return {
    deck: (
      <DeckSelect
        decks={decks}
        chosen={chosen}
        anyDeck={anyDeck}
        choose={(deck) => {
          setWanted(deck);
          rememberDeck(deck);
        }}
      />
    ),
    level: <LevelSelect levels={chosen?.levels} suitsPlayers={suitsPlayers} />,
    strict: (
      <label class="check wide">
        <input type="checkbox" name="strict" />
        {t('settings.strict-about')}
      </label>
    ),
  };
}

export function DeckSelect(
  props: Pick<DeckProps, 'anyDeck'> & {
    decks: DeckSummary[];
    chosen?: DeckSummary;
    choose(deck: string): void;
  },
) {
  const { decks, chosen, anyDeck, choose } = props;
  return (
    <label class="wide">
      {t('settings.deck')}
      <select
        name="deck"
        value={chosen?.deck ?? ''}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        {anyDeck && <option value="">{anyDeck}</option>}
        {decks.map((each) => (
          <option key={each.deck} value={each.deck}>
            {deckOption(each)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Without a `value`, the field keeps the choice itself. */
export function LevelSelect({
  levels = 0,
  suitsPlayers,
  ...select
}: Pick<DeckProps, 'suitsPlayers'> & ComponentProps<'select'> & { levels?: number }) {
  return (
    <label>
      {t('settings.level')}
      <select name="level" disabled={levels === 0} {...select}>
        <option value="">{t(suitsPlayers ? 'settings.automatic' : 'settings.any-level')}</option>
        {Array.from({ length: levels }, (_, at) => (
          <option key={at}>{at + 1}</option>
        ))}
      </select>
    </label>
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

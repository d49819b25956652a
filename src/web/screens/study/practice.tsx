import { useLayoutEffect, useState } from 'preact/hooks';
import type { SittingOptions } from '../../../client/model/practice-steps.js';
import { forwardOf, isReversed } from '../../../protocol/deck-names.js';
import { MAX_NEW_PER_DAY } from '../../../protocol/study.js';
import { Button, Field, type Fields, Form } from '../../parts/form.js';
import { useLinked, useLoaded } from '../../parts/hooks.js';
import { Card, Title } from '../../parts/layout.js';
import { MoreOptions } from '../../parts/more-options.js';
import { settingsOf, useDeckFields } from '../../parts/settings.js';
import { request } from '../../state/connection.js';
import { hash, linkedId, replaceHash } from '../../state/links.js';
import { beginPractice, endPractice, heldPractice } from '../../state/practice.js';
import { voiceFor } from '../../state/speech.js';
import { tabStorage } from '../../state/storage.js';
import { showToast } from '../../state/toasts.js';
import { deckTitle, t } from '../../text.js';
import { Sitting } from './sitting.js';
import { TYPED } from './steps.js';

/** It is a tab's kind of address, so that the page returns to it after a match and its report. */
export const SITTING = '#sitting';
const TAG = 'tag:';

export function Practice() {
  const match = linkedId('revise');
  const practice = heldPractice();
  const isLinked = hash.value === SITTING;
  useLayoutEffect(() => {
    if (isLinked && !practice) replaceHash('#practice');
  });
  if (match) return <ReviseReport key={match} match={match} />;
  return isLinked && practice ? (
    <Sitting practice={practice} title={t('tab.practice')} close={endPractice} />
  ) : (
    <Start />
  );
}

/** Starts a sitting of the words that a match's report lists as missed. */
function ReviseReport({ match }: { match: string }) {
  useLinked('revise', async () => {
    const { deck, missed } = await request('report', { match });
    await beginPractice({ deck, only: missed.map(({ word }) => word) });
    if (linkedId('revise')) replaceHash(SITTING);
  });
  return <Title class="unseen">{t('tab.practice')}</Title>;
}

function Start() {
  const fields = useDeckFields({ anyDeck: t('practice.any-deck') });
  const [deck, setDeck] = useState('');
  const [listed] = useLoaded(() => request('decks'));
  const [tagged] = useLoaded(async () => (deck ? request('tags', { deck }) : undefined), [deck]);
  const chosen = listed?.decks.find((each) => each.deck === forwardOf(deck));
  const language = isReversed(deck) ? chosen?.to : chosen?.from;
  const submit = async (field: Fields) => {
    const which = field('which');
    const tag = which.startsWith(TAG) ? which.slice(TAG.length) : undefined;
    const wanted = { ...settingsOf(field), all: which === 'all', missed: which === 'missed', tag };
    await beginPractice(wanted, field('style') as SittingOptions['style']);
    tabStorage.removeItem(TYPED);
    location.assign(SITTING);
  };
  return (
    <div class="stage">
      <Title class="unseen">{t('tab.practice')}</Title>
      {heldPractice()?.step && (
        <Button class="accent" run={() => location.assign(SITTING)}>
          {t('practice.go-on')}
        </Button>
      )}
      <section
        class="card practice-start"
        onChange={({ target }) => {
          if (target instanceof HTMLSelectElement && target.name === 'deck') setDeck(target.value);
        }}
      >
        <Form submit={submit}>
          {fields.deck}
          <div class="fields">
            <label>
              {t('practice.which')}
              <select name="which">
                <option value="due">{t('practice.which-due')}</option>
                <option value="all">{t('practice.which-all')}</option>
                <option value="missed">{t('practice.which-missed')}</option>
                {tagged?.tags.map(({ tag, words }) => (
                  <option key={tag} value={TAG + tag}>
                    {t('practice.which-tag', { tag, words })}
                  </option>
                ))}
              </select>
            </label>
            <label>
              {t('practice.how')}
              <select name="style">
                <option value="typed">{t('practice.how-typed')}</option>
                <option value="flashcards">{t('practice.how-flashcards')}</option>
                {language && voiceFor(language) && (
                  <option value="listening">{t('practice.how-listening')}</option>
                )}
              </select>
            </label>
          </div>
          <MoreOptions>
            {fields.level}
            {fields.strict}
          </MoreOptions>
          <button type="submit" class="primary">
            {t('action.start')}
          </button>
        </Form>
      </section>
      <DailyNumber />
      <Suspended />
    </div>
  );
}

function DailyNumber() {
  const [settings] = useLoaded(() => request('studySettings'));
  if (!settings) return null;
  const save = async (field: Fields) => {
    const { newPerDay } = await request('studySettings', { newPerDay: Number(field('count')) });
    showToast(t('practice.daily-saved', { count: newPerDay }));
  };
  return (
    <Form class="card inline" submit={save}>
      <Field
        label={t('practice.daily')}
        name="count"
        type="number"
        min={0}
        max={MAX_NEW_PER_DAY}
        defaultValue={String(settings.newPerDay)}
      />
      <button type="submit">{t('practice.daily-save')}</button>
    </Form>
  );
}

function Suspended() {
  const [listed, reload] = useLoaded(() => request('suspended'));
  if (!listed?.total) return null;
  return (
    <Card title={t('practice.suspended', { count: listed.total })}>
      <ul class="rows">
        {listed.words.map(({ deck, from, word }) => (
          <li key={`${deck}\t${word}`}>
            <span class="grow">
              <bdi lang={from}>{word}</bdi>
              <small>
                <bdi>{deckTitle(deck)}</bdi>
              </small>
            </span>
            <Button
              class="small"
              label={t('practice.unsuspend-word', { word })}
              run={() => request('suspend', { deck, word, stop: true }).then(reload)}
            >
              {t('practice.unsuspend')}
            </Button>
          </li>
        ))}
      </ul>
    </Card>
  );
}

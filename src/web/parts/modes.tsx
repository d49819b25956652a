import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { modeSummary } from '../../games/titles.js';
import { DEFAULT_MODE, MAX_MAP_LENGTH, type ModeSummary } from '../../protocol/games.js';
import { DEFAULT_WORDS } from '../../protocol/messages.js';
import { request } from '../state/connection.js';
import { gameTitle, t } from '../text.js';
import { FileChoice } from './file-choice.js';
import type { Fields } from './form.js';
import { useLoaded } from './hooks.js';
import { MoreOptions } from './more-options.js';
import { LengthChoice, settingsOf, useDeckFields } from './settings.js';

let known: ModeSummary[] = [];

export function useModes(): ModeSummary[] {
  const [modes] = useLoaded(async () => (await request('modes')).modes);
  known = modes ?? known;
  return known;
}

export function ModeTabs(props: { modes: { mode: string }[]; chosen: string; choose(mode: string): void }) {
  const { modes, chosen, choose } = props;
  return (
    <fieldset class="modes">
      <legend class="unseen">{t('settings.rules')}</legend>
      {modes.map(({ mode }) => (
        <label key={mode}>
          <input
            type="radio"
            name="mode"
            value={mode}
            checked={mode === chosen}
            onChange={() => choose(mode)}
          />
          <span>{gameTitle({ mode })}</span>
        </label>
      ))}
      <small>{t(modeSummary(chosen))}</small>
    </fieldset>
  );
}

/** The fields of one mode. The caller's `more` fields join those that are folded away. */
export function ModeFields(props: {
  mode: ModeSummary | undefined;
  suitsPlayers?: boolean;
  more?: ComponentChildren;
}) {
  const { mode, suitsPlayers, more } = props;
  const { deck, level, strict } = useDeckFields({ suitsPlayers });
  const [wantsClassic, setClassic] = useState(false);
  const isClassic = wantsClassic && mode?.hasClassic;
  return (
    <>
      {mode?.hasClassic && (
        <label class="check">
          <input
            type="checkbox"
            name="classic"
            checked={wantsClassic}
            onChange={({ currentTarget }) => setClassic(currentTarget.checked)}
          />
          {t('settings.classic')}
        </label>
      )}
      {!isClassic && <div class="deck-line">{deck}</div>}
      <MoreOptions>
        <div class="fields">
          {more}
          {!isClassic && level}
          {!isClassic && strict}
        </div>
        {mode && (
          <LengthChoice
            words={isClassic ? undefined : mode.hasClassic ? t('settings.automatic') : DEFAULT_WORDS}
            seconds={mode.seconds}
            mostSeconds={mode.mostSeconds}
            secondsLabel={t(mode.timed === 'turn' ? 'settings.seconds-turn' : 'settings.seconds')}
          />
        )}
        {mode?.hasMap && <MapChoice />}
      </MoreOptions>
    </>
  );
}

/** The choice of a mode, its fields, and what `children` draws for the chosen mode. */
export function GameChoice(props: {
  more?: ComponentChildren;
  children?(mode?: ModeSummary): ComponentChildren;
}) {
  const modes = useModes();
  const [chosen, choose] = useState(DEFAULT_MODE);
  const mode = modes.find((each) => each.mode === chosen);
  return (
    <>
      <ModeTabs modes={modes} chosen={chosen} choose={choose} />
      <ModeFields mode={mode} more={props.more} suitsPlayers />
      {props.children?.(mode)}
    </>
  );
}

function MapChoice() {
  const [map, setMap] = useState('');
  const read = async (file: File | undefined) => {
    const text = await file?.slice(0, 4 * MAX_MAP_LENGTH).text();
    // An empty file is a bad map, not the usual one.
    setMap(text === '' ? '\n' : (text ?? ''));
  };
  return (
    <>
      <FileChoice label={t('settings.map')} accept=".txt,text/plain" showsName choose={read} />
      <input type="hidden" name="map" value={map} />
    </>
  );
}

export function gameSettingsOf(field: Fields) {
  return {
    ...settingsOf(field),
    mode: field('mode') || undefined,
    classic: field('classic') === 'on',
    map: field('map') || undefined,
  };
}

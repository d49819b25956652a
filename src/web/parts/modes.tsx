import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { modeSummary } from '../../games/titles.js';
import { DEFAULT_MODE, MAX_MAP_LENGTH, type ModeSummary } from '../../protocol/games.js';
import { DEFAULT_WORDS } from '../../protocol/messages.js';
import { request } from '../state/connection.js';
import { gameTitle, t } from '../text.js';
import type { Fields } from './form.js';
import { useLoaded } from './hooks.js';
import { DeckChoice, LengthChoice, settingsOf } from './settings.js';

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

/** The fields of one mode. A brief form leaves its length to the mode. */
export function ModeFields(props: {
  mode: ModeSummary | undefined;
  isBrief?: boolean;
  suitsPlayers?: boolean;
}) {
  const { mode, isBrief, suitsPlayers } = props;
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
      {!isClassic && <DeckChoice suitsPlayers={suitsPlayers} />}
      {mode && !isBrief && (
        <LengthChoice
          words={isClassic ? undefined : mode.hasClassic ? t('settings.automatic') : DEFAULT_WORDS}
          seconds={mode.seconds}
          mostSeconds={mode.mostSeconds}
          secondsLabel={t(mode.timed === 'turn' ? 'settings.seconds-turn' : 'settings.seconds')}
        />
      )}
      {mode?.hasMap && <MapChoice />}
    </>
  );
}

/** The choice of a mode, its fields, and what `children` draws for the chosen mode. */
export function GameChoice(props: { isBrief?: boolean; children?(mode?: ModeSummary): ComponentChildren }) {
  const modes = useModes();
  const [chosen, choose] = useState(DEFAULT_MODE);
  const mode = modes.find((each) => each.mode === chosen);
  return (
    <>
      <ModeTabs modes={modes} chosen={chosen} choose={choose} />
      <ModeFields mode={mode} isBrief={props.isBrief} suitsPlayers />
      {props.children?.(mode)}
    </>
  );
}

function MapChoice() {
  const [map, setMap] = useState('');
  return (
    <label class="drop">
      {t('settings.map')}
      <input
        type="file"
        accept=".txt,text/plain"
        onChange={async ({ currentTarget: { files } }) => {
          const text = await files?.[0]?.slice(0, 4 * MAX_MAP_LENGTH).text();
          // An empty file is a bad map, not the usual one.
          setMap(text === '' ? '\n' : (text ?? ''));
        }}
      />
      <input type="hidden" name="map" value={map} />
    </label>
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

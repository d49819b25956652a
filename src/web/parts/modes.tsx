import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { DEFAULT_MODE, MAX_MAP_LENGTH, type ModeSummary } from '../../protocol/games.js';
import { DEFAULT_WORDS } from '../../protocol/messages.js';
import { ask } from '../state/connection.js';
import type { Fields } from './form.js';
import { useLoaded } from './loaded.js';
import { DeckChoice, LengthChoice, termsOf } from './terms.js';

let known: ModeSummary[] = [];

export function useModes(): ModeSummary[] {
  const [modes] = useLoaded(async () => (await ask('modes')).modes);
  known = modes ?? known;
  return known;
}

export function titleOf(
  modes: ModeSummary[],
  { mode, classic }: { mode: string; classic?: boolean },
): string {
  return `${classic ? 'Classic ' : ''}${modes.find((each) => each.mode === mode)?.title ?? mode}`;
}

export function ModeTabs(props: {
  modes: Pick<ModeSummary, 'mode' | 'title' | 'summary'>[];
  chosen: string;
  choose(mode: string): void;
}) {
  const { modes, chosen, choose } = props;
  return (
    <fieldset class="modes">
      <legend class="unseen">Rules</legend>
      {modes.map(({ mode, title }) => (
        <label key={mode}>
          <input
            type="radio"
            name="mode"
            value={mode}
            checked={mode === chosen}
            onChange={() => choose(mode)}
          />
          <span>{title}</span>
        </label>
      ))}
      <small>{modes.find(({ mode }) => mode === chosen)?.summary}</small>
    </fieldset>
  );
}

/** The fields of one mode. A brief form leaves its length to the mode. */
export function ModeTerms({ mode, isBrief }: { mode: ModeSummary | undefined; isBrief?: boolean }) {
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
          />{' '}
          Classic, without words
        </label>
      )}
      {!isClassic && <DeckChoice />}
      {mode && !isBrief && (
        <LengthChoice
          words={isClassic ? undefined : mode.hasClassic ? 'Auto' : DEFAULT_WORDS}
          seconds={mode.seconds}
          mostSeconds={mode.mostSeconds}
          secondsLabel={mode.timed === 'turn' ? 'Seconds a turn' : 'Seconds'}
        />
      )}
      {mode?.hasMap && <MapChoice />}
    </>
  );
}

/** Any mode and its fields, and under them what `children` makes of the mode. */
export function GameChoice(props: { isBrief?: boolean; children?(mode?: ModeSummary): ComponentChildren }) {
  const modes = useModes();
  const [chosen, choose] = useState(DEFAULT_MODE);
  const mode = modes.find((each) => each.mode === chosen);
  return (
    <>
      <ModeTabs modes={modes} chosen={chosen} choose={choose} />
      <ModeTerms mode={mode} isBrief={props.isBrief} />
      {props.children?.(mode)}
    </>
  );
}

function MapChoice() {
  const [map, setMap] = useState('');
  return (
    <label class="drop">
      A map of your own, if you like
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

export function gameOf(field: Fields) {
  return {
    ...termsOf(field),
    mode: field('mode') || undefined,
    classic: field('classic') === 'on',
    map: field('map') || undefined,
  };
}

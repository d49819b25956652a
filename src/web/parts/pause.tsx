import type { MatchModel } from '../../client/model/match.js';
import { t } from '../text.js';
import { Button } from './form.js';
import { useModel, useTicking } from './hooks.js';

const ACTIONS = {
  running: 'action.pause',
  offered: 'pause.agree',
  requested: 'pause.withdraw',
  paused: 'action.resume',
  resuming: 'action.resume',
} as const;

/** Says that a match is paused, or who would like it to be. */
export function PauseNote({ match }: { match: MatchModel }) {
  useTicking();
  const { pauseState, resumesInSeconds, mirror } = useModel(match);
  const asking = mirror.pause?.asking ?? [];
  let text = '';
  if (pauseState === 'paused') text = t('pause.paused');
  else if (pauseState === 'resuming') text = t('pause.resuming', { seconds: resumesInSeconds });
  else if (asking.length > 0) text = t('pause.asked', { names: asking.join(', ') });
  return (
    <div class={mirror.isPaused ? 'pause on' : 'pause'} role="status">
      {text && <p class="tag">{text}</p>}
    </div>
  );
}

export function PauseButton({ match }: { match: MatchModel }) {
  const state = useModel(match).pauseState;
  return (
    <Button
      class={state === 'running' ? 'small' : 'small accent'}
      keepsFocus
      run={() => match.pause(state === 'running' || state === 'offered')}
    >
      {t(ACTIONS[state])}
    </Button>
  );
}

import { useState } from 'preact/hooks';
import type { Replay } from '../../client/model/replay.js';
import { headlineOf } from '../../client/results.js';
import { useEachFrame } from '../parts/animation.js';
import { Button } from '../parts/form.js';
import { closeReplay } from '../state/match.js';
import { t } from '../text.js';
import { MatchView } from './match.js';
import { headlineText } from './report.js';

const SPEEDS = [1, 2, 4, 8];
const STEP_MS = 100;
/** A tab that was hidden goes on from where it was. */
const LONGEST_FRAME_MS = 250;

export function ReplayScreen({ replay }: { replay: Replay }) {
  const [wantsToRun, setRunning] = useState(true);
  const [speed, setSpeed] = useState(1);
  const [step, setStep] = useState(0);
  const { fromMs, toMs, end } = replay;
  const steps = Math.ceil((toMs - fromMs) / STEP_MS);
  const isRunning = wantsToRun && step < steps;
  const seek = (atMs: number) => {
    replay.seek(atMs);
    setStep(Math.ceil((replay.atMs - fromMs) / STEP_MS));
  };
  useEachFrame(
    (sinceLastMs) => wantsToRun && seek(replay.atMs + speed * Math.min(sinceLastMs, LONGEST_FRAME_MS)),
  );
  return (
    <MatchView match={replay.match}>
      <div class="actions replaying">
        <Button
          class="accent small"
          run={() => {
            if (step === steps) seek(fromMs);
            setRunning(!isRunning);
          }}
        >
          {t(isRunning ? 'action.pause' : step === steps ? 'replay.again' : 'replay.play')}
        </Button>
        <input
          type="range"
          class="grow"
          aria-label={t('replay.position')}
          aria-valuetext={t('replay.seconds', { seconds: Math.round((step * STEP_MS) / 1000) })}
          max={steps}
          value={step}
          onInput={({ currentTarget }) => seek(fromMs + currentTarget.valueAsNumber * STEP_MS)}
        />
        <Button class="small" run={() => setSpeed(SPEEDS[SPEEDS.indexOf(speed) + 1] ?? 1)}>
          {t('replay.speed', { speed })}
        </Button>
        <span role="status">
          {replay.hasEnded && <b class={`tag ${headlineOf(end).id}`}>{headlineText(end)}</b>}
        </span>
        <Button class="plain" run={closeReplay}>
          {t('replay.close')}
        </Button>
      </div>
    </MatchView>
  );
}

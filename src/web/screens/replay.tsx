import { useState } from 'preact/hooks';
import { useEachFrame } from '../parts/animation.js';
import { Button } from '../parts/form.js';
import { closeReplay, type Replay } from '../state/replay.js';
import { headlineOf } from './report.js';
import { SceneView } from './scene.js';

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
    <SceneView scene={replay.scene} isLive={false}>
      <div class="actions">
        <Button
          class="accent small"
          run={() => {
            if (step === steps) seek(fromMs);
            setRunning(!isRunning);
          }}
        >
          {isRunning ? 'Pause' : step === steps ? 'Play again' : 'Play'}
        </Button>
        <input
          type="range"
          class="grow"
          aria-label="Position"
          aria-valuetext={`${Math.round((step * STEP_MS) / 1000)} seconds`}
          max={steps}
          value={step}
          onInput={({ currentTarget }) => seek(fromMs + currentTarget.valueAsNumber * STEP_MS)}
        />
        <Button class="small" run={() => setSpeed(SPEEDS[SPEEDS.indexOf(speed) + 1] ?? 1)}>
          Speed {speed}×
        </Button>
        <span role="status">{replay.hasEnded && <b class={`tag ${end.outcome}`}>{headlineOf(end)}</b>}</span>
        <Button class="plain" run={closeReplay}>
          Close the replay
        </Button>
      </div>
    </SceneView>
  );
}

import type { Scene } from '../state/scene.js';
import { useRedraws } from './countdown.js';

/** Says that a match stands still, or who would like it to. */
export function PauseNote({ scene }: { scene: Scene }) {
  useRedraws();
  const { pause, pauseLeftMs } = scene.followed().mirror;
  let text = '';
  if (pause?.state === 'paused') text = 'Paused';
  else if (pause?.state === 'resuming') text = `Resuming in ${Math.max(1, Math.ceil(pauseLeftMs / 1000))}…`;
  else if (pause?.asking.length) text = `${pause.asking.join(', ')} would like a pause`;
  return (
    <div class={scene.mirror.isPaused ? 'pause on' : 'pause'} role="status">
      {text && <p class="tag">{text}</p>}
    </div>
  );
}

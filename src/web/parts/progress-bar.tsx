import type { Signal } from '@preact/signals';
import type { OnProgress } from '../../base/progress.js';

/** How long a job may keep the page from drawing. */
const FRAME_MS = 100;

/** How far a job has come, from 0 to 1. It has no value while the job is not running. */
export type Share = Signal<number | undefined>;

export function ProgressBar({ label, share }: { label: string; share: Share }) {
  if (share.value === undefined) return null;
  return (
    <label class="progress-bar">
      {label}
      <progress value={share.value} />
    </label>
  );
}

/** Runs a job behind its bar. */
export async function withProgress<Result>(
  share: Share,
  job: (onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  let drawnAt = 0;
  share.value = 0;
  try {
    return await job(async (done) => {
      share.value = done;
      // A hidden tab draws nothing, and its timers wait a second or more.
      if (document.hidden || performance.now() - drawnAt < FRAME_MS) return;
      await new Promise((resolve) => setTimeout(resolve));
      drawnAt = performance.now();
    });
  } finally {
    share.value = undefined;
  }
}

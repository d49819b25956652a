import { t } from '../text.js';
import { useTicking } from './hooks.js';
import { Bar } from './layout.js';
import '../state/server-time.js';

/** `left` reads the milliseconds off a clock that may stop or be hurried. */
export function Countdown({ left, totalMs }: { left(): number; totalMs: number }) {
  useTicking();
  const leftMs = Math.max(0, Math.min(totalMs, left()));
  return (
    <div class={leftMs < Math.min(10_000, totalMs / 3) ? 'countdown late' : 'countdown'} role="timer">
      <Bar share={leftMs / totalMs} />
      <b>{t('seconds.short', { seconds: Math.ceil(leftMs / 1000) })}</b>
    </div>
  );
}

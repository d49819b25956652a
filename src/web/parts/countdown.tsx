import { useEffect, useState } from 'preact/hooks';
import { Bar } from './layout.js';

const TICK_MS = 200;

export function Countdown({
  endsAt,
  totalMs,
  frozenMs,
}: {
  endsAt: number;
  totalMs: number;
  frozenMs?: number;
}) {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const leftMs = frozenMs ?? Math.max(0, endsAt - Date.now());
  return (
    <div class={leftMs < Math.min(10_000, totalMs / 3) ? 'countdown late' : 'countdown'} role="timer">
      <Bar share={leftMs / totalMs} />
      <b>{Math.ceil(leftMs / 1000)} s</b>
    </div>
  );
}

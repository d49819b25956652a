import { useEffect, useState } from 'preact/hooks';
import { Bar } from './layout.js';

const TICK_MS = 200;

/** For a component that shows the time. */
export function useRedraws(): void {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), TICK_MS);
    return () => clearInterval(timer);
  }, []);
}

export function Countdown({
  endsAt,
  totalMs,
  frozenMs,
}: {
  endsAt: number;
  totalMs: number;
  frozenMs?: number;
}) {
  return <Timer left={() => frozenMs ?? endsAt - Date.now()} totalMs={totalMs} />;
}

/** `left` reads the milliseconds off a clock that may stop or be hurried. */
export function Timer({ left, totalMs }: { left(): number; totalMs: number }) {
  useRedraws();
  const leftMs = Math.max(0, Math.min(totalMs, left()));
  return (
    <div class={leftMs < Math.min(10_000, totalMs / 3) ? 'countdown late' : 'countdown'} role="timer">
      <Bar share={leftMs / totalMs} />
      <b>{Math.ceil(leftMs / 1000)} s</b>
    </div>
  );
}

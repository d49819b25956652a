import { useEffect, useState } from 'preact/hooks';
import { ask } from '../state/connection.js';

const EVERY_MS = 2000;

export function RoundTrip() {
  const [tookMs, setTookMs] = useState<number>();
  useEffect(() => {
    let isWaiting = false;
    const measure = async () => {
      if (isWaiting) return;
      isWaiting = true;
      const sentAt = performance.now();
      setTookMs(
        await ask('ping').then(
          () => performance.now() - sentAt,
          () => undefined,
        ),
      );
      isWaiting = false;
    };
    measure();
    const timer = setInterval(measure, EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return <small class="ping">{tookMs !== undefined && `Ping ${Math.round(tookMs)} ms`}</small>;
}

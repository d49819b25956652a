import { useEffect, useState } from 'preact/hooks';
import { request } from '../state/connection.js';
import { t } from '../text.js';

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
        await request('ping').then(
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
  return <small class="ping">{tookMs !== undefined && t('board.ping', { ms: Math.round(tookMs) })}</small>;
}

import { useMemo } from 'preact/hooks';
import { encode } from 'uqr';
import { t } from '../text.js';

export function QrCode({ text, label }: { text: string; label?: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { border: 4 });
    const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
    return { size, path: squares.join('') };
  }, [text]);
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={label ?? t('room.qr-code', { link: text })}
    >
      <path d={path} />
    </svg>
  );
}

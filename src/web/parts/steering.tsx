import { useEffect, useRef } from 'preact/hooks';
import type { MatchModel } from '../../client/model/match.js';
import type { Key } from '../../games/board-mode.js';
import { status } from '../state/connection.js';
import { t } from '../text.js';
import { useModel } from './hooks.js';
import { keepFocus, useGameKeys, useWindowEvent } from './keys.js';

const ARROWS: Record<string, Key> = {
  ArrowUp: 'up',
  ArrowLeft: 'left',
  ArrowDown: 'down',
  ArrowRight: 'right',
};
/** By their place on the keyboard, whatever its layout. */
const LETTERS: Record<string, Key> = { KeyW: 'up', KeyA: 'left', KeyS: 'down', KeyD: 'right' };
const SIGNS: Partial<Record<Key, string>> = { up: '↑', left: '←', down: '↓', right: '→' };
/** A tap is one move. A longer press is a move each tick, without the keyboard's own wait before it repeats. */
const TAP_MS = 170;
const SWIPE_PIXELS = 24;

const moveName = (move: string) => t('board.move', { move });

/** The keys, the swipes and the buttons of a real-time game. */
export function Steering({ match, keys }: { match: MatchModel; keys: Partial<Record<Key, string>> }) {
  const held = useRef<{ key: Key; since: number } | undefined>(undefined);
  const finger = useRef<PointerEvent | undefined>(undefined);

  const send = (key: Key) => {
    const wanted = keys[key];
    // A move that comes late is worse than none, so it is neither queued nor reported.
    if (wanted && status.value === 'up' && !match.mirror.isPaused) match.move(wanted).catch(() => {});
  };
  const press = (key: Key) => {
    if (key !== 'space') held.current = { key, since: match.now() };
    send(key);
  };
  const release = (key?: Key) => {
    if (held.current?.key === key) held.current = undefined;
  };

  useEffect(() => {
    if (held.current && match.now() - held.current.since >= TAP_MS) send(held.current.key);
  }, [useModel(match).lastStep]);

  useGameKeys((event, box) => {
    const isSpaceFree = !box?.value && !(event.target instanceof HTMLButtonElement);
    const key =
      event.key === ' ' && isSpaceFree
        ? 'space'
        : (ARROWS[event.key] ?? (box ? undefined : LETTERS[event.code]));
    if (key && keys[key]) {
      event.preventDefault();
      if (!event.repeat || key === 'space') press(key);
      (box ?? document.querySelector<HTMLElement>('.picture'))?.focus({ preventScroll: true });
    } else if (/^\S$/u.test(event.key)) box?.focus();
  });
  useWindowEvent('keyup', (event) => release(ARROWS[event.key] ?? LETTERS[event.code]));
  useWindowEvent('blur', () => release(held.current?.key));

  useWindowEvent('pointerdown', (event) => {
    finger.current = event.target instanceof HTMLCanvasElement ? event : undefined;
  });
  useWindowEvent('pointermove', (event) => {
    const from = finger.current;
    if (from?.pointerId !== event.pointerId) return;
    const [across, down] = [event.clientX - from.clientX, event.clientY - from.clientY];
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    finger.current = event;
    const key =
      Math.abs(across) > Math.abs(down) ? (across > 0 ? 'right' : 'left') : down > 0 ? 'down' : 'up';
    if (key !== held.current?.key) press(key);
  });
  const lift = ({ pointerId }: PointerEvent) => {
    if (finger.current?.pointerId !== pointerId) return;
    finger.current = undefined;
    release(held.current?.key);
  };
  useWindowEvent('pointerup', lift);
  useWindowEvent('pointercancel', lift);

  return (
    <div class="pad">
      {(Object.entries(keys) as [Key, string][]).map(([key, name]) => (
        <button
          key={key}
          type="button"
          class={key === 'space' ? 'primary' : undefined}
          style={{ gridArea: key }}
          aria-label={moveName(name)}
          onMouseDown={keepFocus}
          onPointerDown={() => press(key)}
          onPointerUp={() => release(key)}
          onPointerLeave={() => release(key)}
          onContextMenu={keepFocus}
          // Only a keyboard or a screen reader clicks without a pointer.
          onClick={({ detail }) => detail === 0 && send(key)}
        >
          {SIGNS[key] ?? moveName(name)}
        </button>
      ))}
    </div>
  );
}

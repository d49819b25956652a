import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { keepFocus } from './keys.js';

// Keeps a tap that was meant for one thing from acting on whatever has taken its place.

const DOUBLE_TAP_MS = 400;
/** These are meant to be tapped in quick succession. */
const REPEATABLE = '.pad, .letters';

/** What the thumb came down on. */
let pressed: Element | undefined;

addEventListener(
  'pointerdown',
  ({ target }) => {
    pressed = target instanceof Element ? target : undefined;
  },
  true,
);

addEventListener(
  'click',
  (event) => {
    // Only a keyboard or a screen reader clicks without a pointer.
    if (event.detail === 0 || !(event.target instanceof Element)) return;
    const isFromLastScreen = pressed?.isConnected === false;
    pressed = undefined;
    if (isFromLastScreen) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target.closest('button') && !event.target.closest(REPEATABLE)) cover(event);
  },
  true,
);

/** Lays an unseen patch over the place of a tap, which takes the second of a double tap. */
function cover({ clientX, clientY }: MouseEvent): void {
  const patch = document.createElement('div');
  patch.className = 'tapped';
  patch.style.left = `${clientX}px`;
  patch.style.top = `${clientY}px`;
  patch.onmousedown = keepFocus;
  document.documentElement.append(patch);
  setTimeout(() => patch.remove(), DOUBLE_TAP_MS);
}

/** For what appears unasked: the element takes no taps at first, nor for a moment after `step` changes. */
export function useSettling<Settled extends HTMLElement>(
  ms: number,
  step?: unknown,
): RefObject<Settled | null> {
  const element = useRef<Settled>(null);
  useLayoutEffect(() => {
    const style = element.current?.style;
    if (!style || ms === 0) return;
    style.pointerEvents = 'none';
    const timer = setTimeout(() => style.removeProperty('pointer-events'), ms);
    return () => clearTimeout(timer);
  }, [step]);
  return element;
}

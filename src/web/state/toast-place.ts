import { effect } from '@preact/signals';
import { status } from './connection.js';
import { toasts } from './toasts.js';

// Moves the toasts to where they cover no button.

const PLACE_EVERY_MS = 250;
const STEP_PIXELS = 4;
/** What a toast should not cover, and how much that matters. */
const KEPT_CLEAR = [
  ['button:not(.move), a, input, select, textarea, summary, #word', 1000],
  ['canvas, h1, .countdown, .verdict p, .note', 1],
] as const;

effect(() => {
  if (toasts.value.length === 0 && status.value !== 'down') return;
  requestAnimationFrame(place);
  // The page under them scrolls and changes.
  const timer = setInterval(place, PLACE_EVERY_MS);
  return () => clearInterval(timer);
});

function place(): void {
  const element = document.querySelector<HTMLElement>('.toasts');
  element?.style.setProperty('top', `${clearestTop(element)}px`);
}

/** The lowest place in the window where the element covers the least. */
function clearestTop(element: HTMLElement): number {
  const { left, right, height } = element.getBoundingClientRect();
  const { offsetTop = 0, height: visible = innerHeight } = visualViewport ?? {};
  const obstacles = KEPT_CLEAR.flatMap(([selector, weight]) =>
    Array.from(document.querySelectorAll(selector), (each) => ({
      area: each.getBoundingClientRect(),
      weight,
    })),
  ).filter(({ area }) => area.right > left && area.left < right && area.bottom > 0 && area.top < innerHeight);
  let best = { top: offsetTop, covered: Number.POSITIVE_INFINITY };
  for (let top = offsetTop + visible - height - 2 * STEP_PIXELS; top >= offsetTop; top -= STEP_PIXELS) {
    let covered = 0;
    for (const { area, weight } of obstacles)
      covered += weight * Math.max(0, Math.min(area.bottom, top + height) - Math.max(area.top, top));
    if (covered < best.covered) best = { top, covered };
  }
  return best.top;
}

import { effect } from '@preact/signals';
import { hash } from './links.js';

// Sets the scroll and the focus when the address changes: the top of a new screen, and after Back the place that was left.

/** How long a screen may take to load its content and grow to the height that it had. */
const GROWTH_MS = 1500;
const VISITED = 'visited';

const scrolls = new Map<string, number>();
let shown = hash.peek();

// The browser would restore the scroll before the screen has its content.
history.scrollRestoration = 'manual';

effect(() => {
  const isReturn = history.state === VISITED;
  history.replaceState(VISITED, '');
  if (hash.value === shown) return undefined;
  scrolls.set(shown, scrollY);
  shown = hash.value;

  const section = document.querySelector(`[data-address="${CSS.escape(shown)}"]`);
  if (section) {
    section.scrollIntoView();
    section.querySelector('input')?.focus({ preventScroll: true });
    return undefined;
  }
  // The new screen's title takes a focus that nothing holds.
  document.querySelector<HTMLElement>('header :focus')?.blur();
  const top = (isReturn && scrolls.get(shown)) || 0;
  scrollTo(0, top);
  if (top === 0) return undefined;
  const growth = new ResizeObserver(() => scrollTo(0, top));
  growth.observe(document.body);
  const stop = () => growth.disconnect();
  setTimeout(stop, GROWTH_MS);
  return stop;
});

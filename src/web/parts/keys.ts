import { useLayoutEffect, useRef } from 'preact/hooks';

/** Listens for an event anywhere in the window, with the latest `listener`. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const forward = (event: WindowEventMap[Type]) => latest.current(event);
    addEventListener(type, forward);
    return () => removeEventListener(type, forward);
  }, [type]);
}

/** Listens for the keys that are neither a shortcut nor part of a composition. `box` is the answer box, if there is one. */
export function useGameKeys(listener: (event: KeyboardEvent, box: HTMLInputElement | null) => void): void {
  useWindowEvent('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    listener(event, answerBox());
  });
}

export function answerBox(): HTMLInputElement | null {
  return document.querySelector('.answer input');
}

/** For `onMouseDown`, so that a click leaves the keyboard where it is. */
export function keepFocus(event: Event): void {
  event.preventDefault();
}

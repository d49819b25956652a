import { useLayoutEffect, useRef } from 'preact/hooks';

/** Hears a kind of event anywhere in the window, with the latest `listener`. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const hear = (event: WindowEventMap[Type]) => latest.current(event);
    addEventListener(type, hear);
    return () => removeEventListener(type, hear);
  }, [type]);
}

/** Hears the keys that are neither a shortcut nor part of a composition. `box` is the answer box, if there is one. */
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

import { useEffect, useLayoutEffect, useReducer, useState } from 'preact/hooks';
import type { Observable } from '../../client/model/observable.js';
import { hasCode } from '../../client/refusals.js';
import { status } from '../state/connection.js';
import { closeLink, type LinkedScreen } from '../state/links.js';
import { showError } from '../state/toasts.js';

const TICK_MS = 200;

/** Draws the component again whenever the model changes. */
export function useModel<
  Model extends Pick<Observable, 'version'> & { subscribe(listener: () => void): () => void },
>(shown: Model): Model {
  const redraw = useRedraw();
  const { version } = shown;
  useLayoutEffect(() => {
    if (shown.version !== version) redraw();
    return shown.subscribe(redraw);
  }, [shown]);
  return shown;
}

/** Draws a component that shows the time again, several times a second. */
export function useTicking(): void {
  const redraw = useRedraw();
  useEffect(() => {
    const timer = setInterval(redraw, TICK_MS);
    return () => clearInterval(timer);
  }, []);
}

/** Runs `repeat` every so often, while the page can be seen. */
export function useRepeated(repeat: () => unknown, everyMs: number): void {
  useEffect(() => {
    const timer = setInterval(() => document.hidden || repeat(), everyMs);
    return () => clearInterval(timer);
  }, []);
}

function useRedraw(): () => void {
  const [, dispatch] = useReducer((count: number) => count + 1, 0);
  return () => dispatch(undefined);
}

/** What `load` gives, and the way to load it again. It also loads again after a lost connection. */
export function useLoaded<Value>(
  load: () => Promise<Value>,
  inputs: unknown[] = [],
): [Value | undefined, () => void] {
  const [value, setValue] = useState<Value>();
  const [round, setRound] = useState(0);
  const isUp = status.value === 'up';
  useEffect(() => {
    let isWanted = true;
    if (isUp)
      load().then(
        (loaded) => isWanted && setValue(() => loaded),
        (error) => isWanted && showError(error),
      );
    return () => {
      isWanted = false;
    };
  }, [round, isUp, ...inputs]);
  return [value, () => setRound((count) => count + 1)];
}

/** Loads what the address names. If the server refuses, it says why and goes back to the tab. */
export function useLinked<Value>(screen: LinkedScreen, load: () => Promise<Value>) {
  return useLoaded(() =>
    load().catch((error) => {
      if (hasCode(error, 'connection-lost', 'no-server')) throw error;
      showError(error);
      closeLink(screen);
      return undefined;
    }),
  );
}

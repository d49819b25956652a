import { useEffect, useState } from 'preact/hooks';
import { status } from '../state/connection.js';
import { complain } from '../state/notices.js';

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
        (error) => isWanted && complain(error),
      );
    return () => {
      isWanted = false;
    };
  }, [round, isUp, ...inputs]);
  return [value, () => setRound((count) => count + 1)];
}

import { useLayoutEffect, useRef } from 'preact/hooks';

/** Calls the latest `work` before each frame that the browser paints. */
export function useEachFrame(work: (sinceLastMs: number) => void): void {
  const latest = useRef(work);
  latest.current = work;
  useLayoutEffect(() => {
    let last: number | undefined;
    let request = requestAnimationFrame(function frame(now) {
      request = requestAnimationFrame(frame);
      latest.current(now - (last ?? now));
      last = now;
    });
    return () => cancelAnimationFrame(request);
  }, []);
}

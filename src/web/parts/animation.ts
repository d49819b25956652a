import { useLayoutEffect, useRef } from 'preact/hooks';

/** Calls the latest `work` before each frame that the browser paints. */
export function useEachFrame(work: (sinceLastMs: number) => void): void {
  const latest = useRef(work);
  latest.current = work;
  useLayoutEffect(() => {
    let last: number | undefined;
    let frameId = requestAnimationFrame(function frame(now) {
      frameId = requestAnimationFrame(frame);
      latest.current(now - (last ?? now));
      last = now;
    });
    return () => cancelAnimationFrame(frameId);
  }, []);
}

import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Scrolls just far enough to show the element, when it appears and whenever `content` changes. */
export function useInView<Shown extends Element>(content?: unknown): RefObject<Shown | null> {
  const element = useRef<Shown>(null);
  useLayoutEffect(() => element.current?.scrollIntoView({ block: 'nearest' }), [content]);
  return element;
}

/** Goes to the top of the page, at first and whenever `step` changes. */
export function useScrollReset(step?: unknown): void {
  useLayoutEffect(() => scrollTo(0, 0), [step]);
}

/** The element's height in pixels, as the layout decides it. */
export function useHeight<Measured extends Element>(): [RefObject<Measured | null>, number | undefined] {
  const element = useRef<Measured>(null);
  const [height, setHeight] = useState<number>();
  useLayoutEffect(() => {
    const measure = () => setHeight(element.current?.clientHeight);
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, height];
}

/**
 * For a screen of play. It tells the styles what is visible, in `--visible-height` and the root's `data-play`. A media
 * query could not, since Safari lays its keyboard over the page without resizing it.
 */
export function useVisibleArea(): void {
  useLayoutEffect(() => {
    const { dataset, style } = document.documentElement;
    const update = () => {
      const height = visualViewport ? Math.round(visualViewport.height * visualViewport.scale) : innerHeight;
      style.setProperty('--visible-height', `${height}px`);
      dataset.play = shapeOf(innerWidth, height);
    };
    update();
    visualViewport?.addEventListener('resize', update);
    return () => {
      visualViewport?.removeEventListener('resize', update);
      delete dataset.play;
    };
  }, []);
}

function shapeOf(width: number, height: number): string {
  if (height <= 520 && width >= 560) return 'small short sideways';
  if (height <= 420) return 'small short keyboard';
  return width <= 760 ? 'small' : 'large';
}

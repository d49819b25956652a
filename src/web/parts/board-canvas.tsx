import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import type { MatchModel } from '../../client/model/match.js';
import { SETTLED_MS } from '../../games/canvas.js';
import { t } from '../text.js';
import { useEachFrame } from './animation.js';
import { brushFor } from './brush.js';
import { useModel } from './hooks.js';

const prefersReducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
const dark = matchMedia('(prefers-color-scheme: dark)');
/** With reduced motion, the picture changes only when a mark comes or goes. */
const STILL_FRAME_MS = 250;

/** A match's board on a canvas. Its children lie over it. */
export function BoardCanvas(props: { match: MatchModel; picked?: string; children?: ComponentChildren }) {
  const { picked, children } = props;
  const match = useModel(props.match);
  const view = match.mode.board?.canvas;
  const canvas = useRef<HTMLCanvasElement>(null);
  const painted = useRef<unknown[]>([]);

  useEachFrame(() => {
    const { mirror, lastStep } = match;
    const { sight } = mirror;
    if (!canvas.current || !view || !sight) return;
    const reducedMotion = prefersReducedMotion.matches;
    const sinceMs = lastStep ? Math.min(SETTLED_MS, match.now() - lastStep.at) : SETTLED_MS;
    const moment = reducedMotion ? Math.floor(sinceMs / STILL_FRAME_MS) : sinceMs;
    const screen = [canvas.current.clientWidth, devicePixelRatio, dark.matches, document.fonts.status];
    const causes = [sight.board, moment, picked, ...screen];
    if (causes.every((cause, at) => cause === painted.current[at])) return;
    painted.current = causes;
    const before = lastStep?.before ?? sight.board;
    view.draw(brushFor(canvas.current, view.size(sight.board)), {
      ...sight,
      before,
      sinceMs,
      reducedMotion,
      picked,
    });
  });

  const { sight } = match.mirror;
  if (!view || !sight) return null;
  const { width, height } = view.size(sight.board);
  return (
    <figure
      class={view.moveArea ? 'picture' : 'picture framed'}
      style={{ '--shape': width / height }}
      tabIndex={-1}
    >
      <canvas ref={canvas} />
      {children}
      <figcaption class="unseen">
        {view
          .describe(sight)
          .map((sentence) => t(sentence))
          .join(' ')}
      </figcaption>
    </figure>
  );
}

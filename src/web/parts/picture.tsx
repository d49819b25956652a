import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { SETTLED_MS } from '../../games/canvas.js';
import { inEnglish } from '../../i18n/messages.js';
import type { Scene } from '../state/scene.js';
import { useEachFrame } from './animation.js';
import { brushFor } from './brush.js';

const calm = matchMedia('(prefers-reduced-motion: reduce)');
const dark = matchMedia('(prefers-color-scheme: dark)');
/** A calm picture changes only when a mark comes or goes. */
const CALM_FRAME_MS = 250;

/** A scene's board on a canvas. Its children lie over it. */
export function Picture(props: { scene: Scene; picked?: string; children?: ComponentChildren }) {
  const { picked, children } = props;
  const scene = props.scene.followed();
  const view = scene.mode.board?.canvas;
  const canvas = useRef<HTMLCanvasElement>(null);
  const painted = useRef<unknown[]>([]);

  useEachFrame(() => {
    const { mirror, beat } = scene;
    const { sight } = mirror;
    if (!canvas.current || !view || !sight) return;
    const reducedMotion = calm.matches;
    const sinceMs = beat ? Math.min(SETTLED_MS, scene.now() - beat.at) : SETTLED_MS;
    const moment = reducedMotion ? Math.floor(sinceMs / CALM_FRAME_MS) : sinceMs;
    const screen = [canvas.current.clientWidth, devicePixelRatio, dark.matches, document.fonts.status];
    const causes = [sight.board, moment, picked, ...screen];
    if (causes.every((cause, at) => cause === painted.current[at])) return;
    painted.current = causes;
    const before = beat?.before ?? sight.board;
    view.draw(brushFor(canvas.current, view.size(sight.board)), {
      ...sight,
      before,
      sinceMs,
      reducedMotion,
      picked,
    });
  });

  const { sight } = scene.mirror;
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
      <figcaption class="unseen">{view.describe(sight).map(inEnglish).join(' ')}</figcaption>
    </figure>
  );
}

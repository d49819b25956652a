import type { Brush, Look, Theme } from '../../games/canvas.js';
import { t } from '../text.js';

/** Browsers will not measure or draw text well at a fraction of a pixel, so it is scaled from this size. */
const FONT_PIXELS = 32;
const FULL_TURN = 2 * Math.PI;

/** Clears a canvas, gives it a pixel for each of the screen's, and scales it to `width` cells. */
export function brushFor(
  canvas: HTMLCanvasElement,
  { width, height }: { width: number; height: number },
): Brush {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const style = getComputedStyle(canvas);
  const across = Math.round(canvas.clientWidth * devicePixelRatio);
  const down = Math.round((across * height) / width);
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  context.setTransform(across / width, 0, 0, down / height, 0, 0);
  context.clearRect(0, 0, width, height);
  context.font = `700 ${FONT_PIXELS}px ${style.fontFamily}`;
  Object.assign(context, {
    lineCap: 'round',
    lineJoin: 'round',
    textAlign: 'center',
    textBaseline: 'middle',
  });

  const applyLook = ({ fill, edge, edgeWidth = 0, opacity = 1 }: Look) => {
    context.globalAlpha = opacity;
    if (fill) context.fillStyle = fill;
    if (edge) context.strokeStyle = edge;
    if (edge) context.lineWidth = edgeWidth;
  };
  const shape = (look: Look, trace: () => void) => {
    applyLook(look);
    context.beginPath();
    trace();
    if (look.fill) context.fill('evenodd');
    if (look.edge) context.stroke();
  };
  const circle = (x: number, y: number, radius: number) => {
    context.moveTo(x + radius, y);
    context.arc(x, y, Math.max(0, radius), 0, FULL_TURN);
  };
  const colour = (name: keyof Theme) => style.getPropertyValue(`--${name}`);

  const brush: Brush = {
    theme: {
      floor: colour('floor'),
      tile: colour('tile'),
      wall: colour('wall'),
      card: colour('card'),
      ink: colour('ink'),
    },
    format: t,
    pixel: width / Math.max(1, canvas.clientWidth),
    disc: (centre, radius, look) => shape(look, () => circle(...centre, radius)),
    box: ({ centre: [x, y], ...size }, look) =>
      shape(look, () => {
        // Safari 15 has no `roundRect`.
        const [across, down] = [size.width / 2, size.height / 2];
        const radius = Math.max(0, Math.min(look.corner ?? 0, across, down));
        context.moveTo(x, y - down);
        context.arcTo(x + across, y - down, x + across, y, radius);
        context.arcTo(x + across, y + down, x, y + down, radius);
        context.arcTo(x - across, y + down, x - across, y, radius);
        context.arcTo(x - across, y - down, x, y - down, radius);
        context.closePath();
        for (const hole of look.holes ?? []) circle(...hole.centre, hole.radius);
      }),
    line: (points, look) =>
      shape(look, () => {
        for (const point of points) context.lineTo(...point);
      }),
    text: (text, centre, size, look) =>
      brush.turned(centre, 0, () => {
        const scale = size / FONT_PIXELS;
        context.scale(scale, scale);
        applyLook({ ...look, edgeWidth: (look.edgeWidth ?? 0) / scale });
        const widest = look.widest && look.widest / scale;
        if (look.edge) context.strokeText(text, 0, 1, widest);
        context.fillText(text, 0, 1, widest);
      }),
    widthOf: (text, size) => (context.measureText(text).width * size) / FONT_PIXELS,
    turned(centre, angle, draw) {
      context.save();
      context.translate(...centre);
      context.rotate(angle);
      draw();
      context.restore();
    },
  };
  return brush;
}

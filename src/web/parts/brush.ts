import type { Brush, Look, Theme } from '../../games/canvas.js';
import { inEnglish } from '../../i18n/messages.js';

/** Browsers will not measure or draw text well at a fraction of a pixel, so it is scaled from this size. */
const FONT_PIXELS = 32;
const FULL_TURN = 2 * Math.PI;

/** Clears a canvas, gives it a pixel for each of the screen's, and scales it to `width` cells. */
export function brushFor(
  canvas: HTMLCanvasElement,
  { width, height }: { width: number; height: number },
): Brush {
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const style = getComputedStyle(canvas);
  const across = Math.round(canvas.clientWidth * devicePixelRatio);
  const down = Math.round((across * height) / width);
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  pen.setTransform(across / width, 0, 0, down / height, 0, 0);
  pen.clearRect(0, 0, width, height);
  pen.font = `700 ${FONT_PIXELS}px ${style.fontFamily}`;
  Object.assign(pen, { lineCap: 'round', lineJoin: 'round', textAlign: 'center', textBaseline: 'middle' });

  const dip = ({ fill, edge, edgeWidth = 0, opacity = 1 }: Look) => {
    pen.globalAlpha = opacity;
    if (fill) pen.fillStyle = fill;
    if (edge) pen.strokeStyle = edge;
    if (edge) pen.lineWidth = edgeWidth;
  };
  const shape = (look: Look, trace: () => void) => {
    dip(look);
    pen.beginPath();
    trace();
    if (look.fill) pen.fill('evenodd');
    if (look.edge) pen.stroke();
  };
  const circle = (x: number, y: number, radius: number) => {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, Math.max(0, radius), 0, FULL_TURN);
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
    format: inEnglish,
    pixel: width / Math.max(1, canvas.clientWidth),
    disc: (centre, radius, look) => shape(look, () => circle(...centre, radius)),
    box: ({ centre: [x, y], ...size }, look) =>
      shape(look, () => {
        pen.roundRect(x - size.width / 2, y - size.height / 2, size.width, size.height, look.corner ?? 0);
        for (const hole of look.holes ?? []) circle(...hole.centre, hole.radius);
      }),
    line: (points, look) =>
      shape(look, () => {
        for (const point of points) pen.lineTo(...point);
      }),
    text: (text, centre, size, look) =>
      brush.turned(centre, 0, () => {
        const scale = size / FONT_PIXELS;
        pen.scale(scale, scale);
        dip({ ...look, edgeWidth: (look.edgeWidth ?? 0) / scale });
        const widest = look.widest && look.widest / scale;
        if (look.edge) pen.strokeText(text, 0, 1, widest);
        pen.fillText(text, 0, 1, widest);
      }),
    widthOf: (text, size) => (pen.measureText(text).width * size) / FONT_PIXELS,
    turned(centre, angle, draw) {
      pen.save();
      pen.translate(...centre);
      pen.rotate(angle);
      draw();
      pen.restore();
    },
  };
  return brush;
}

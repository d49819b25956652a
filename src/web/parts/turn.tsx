import { useState } from 'preact/hooks';
import type { Turn } from '../../games/board-mode.js';
import type { CanvasView } from '../../games/canvas.js';
import { inEnglish } from '../../i18n/messages.js';
import { complainUnlessOver, move } from '../state/match.js';
import type { Scene } from '../state/scene.js';
import { answerBox, keepFocus, useGameKeys } from './keys.js';

type Option = Turn['options'][number];

export interface Picking {
  options: Option[];
  picked?: Option;
  /** The move to show on the board: the picked one, or that under the pointer. */
  shown?: string;
  choose(option: Option): void;
  point(option?: Option): void;
  /** Makes the picked move, with its translation. */
  submit(text: string): void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** A turn in the making. A move without a word is made as soon as it is chosen. */
export function usePicking(scene: Scene, turn: Turn | undefined): Picking {
  const [pick, setPick] = useState<{ index: number; move: string }>();
  const [pointed, setPointed] = useState<string>();
  const options = turn?.options ?? [];
  const picked = options.find((option) => pick?.index === turn?.index && option.move === pick?.move);
  const select = (option?: Option) => setPick(turn && option && { index: turn.index, move: option.move });
  const make = (option: Option, text?: string) =>
    move(scene, { move: option.move, index: turn?.index, text }, option.word).catch(complainUnlessOver);
  const choose = (option: Option) => {
    select(option);
    if (option.word === undefined) make(option);
    else answerBox()?.focus();
  };

  useGameKeys((event, box) => {
    if (!turn) return;
    const step = box?.value ? undefined : STEPS[event.key];
    // Once a word is picked, a digit may be the start of its translation.
    const named =
      picked?.word === undefined ? options.find((option) => option.move === event.key) : undefined;
    const confirms = event.key === 'Enter' && !box && !(event.target instanceof HTMLButtonElement);
    if (named) choose(named);
    else if (step) {
      select(options.at(picked ? (options.indexOf(picked) + step) % options.length : options.length >> 1));
      box?.focus();
    } else if (confirms && picked) choose(picked);
    else if (event.key === 'Escape') select(undefined);
    else return;
    event.preventDefault();
  });

  return {
    options,
    picked,
    shown: (picked ?? options.find((option) => option.move === pointed))?.move,
    choose,
    point: (option) => setPointed(option?.move),
    submit: (text) => picked && make(picked, text),
  };
}

/** A button over each place on the picture where a move can be made. */
export function Spots({
  view,
  board,
  picking,
}: {
  view: CanvasView<unknown>;
  board: unknown;
  picking: Picking;
}) {
  const whole = view.size(board);
  const percent = (part: number, of: number) => `${(100 * part) / of}%`;
  return picking.options.map((option) => {
    const spot = view.moveArea?.(option.move, board);
    return (
      spot && (
        <button
          key={option.move}
          type="button"
          class="spot"
          style={{
            left: percent(spot.centre[0], whole.width),
            top: percent(spot.centre[1], whole.height),
            width: percent(spot.width, whole.width),
            height: percent(spot.height, whole.height),
          }}
          aria-label={inEnglish(spot.name)}
          onMouseDown={keepFocus}
          onClick={() => picking.choose(option)}
          onPointerMove={({ pointerType }) => picking.point(pointerType === 'mouse' ? option : undefined)}
          onPointerLeave={() => picking.point(undefined)}
        />
      )
    );
  });
}

import { useState } from 'preact/hooks';
import type { MatchModel } from '../../client/model/match.js';
import type { Turn } from '../../games/board-mode.js';
import type { CanvasView } from '../../games/canvas.js';
import { showError } from '../state/toasts.js';
import { t } from '../text.js';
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
  submit(text: string): unknown;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Lets the player pick the move of a turn. A move without a word is made as soon as it is chosen. */
export function usePicking(match: MatchModel, turn: Turn | undefined): Picking {
  const [pick, setPick] = useState<{ index: number; move: string }>();
  const [pointed, setPointed] = useState<string>();
  const options = turn?.options ?? [];
  const picked = options.find((option) => pick?.index === turn?.index && option.move === pick?.move);
  const select = (option?: Option) => setPick(turn && option && { index: turn.index, move: option.move });
  const make = (option: Option, text?: string) => match.move(option.move, text).catch(showError);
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
    else if (step || (confirms && !picked)) {
      select(
        options.at(picked && step ? (options.indexOf(picked) + step) % options.length : options.length >> 1),
      );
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
export function MoveButtons({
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
    const area = view.moveArea?.(option.move, board);
    return (
      area && (
        <button
          key={option.move}
          type="button"
          class="move"
          style={{
            left: percent(area.centre[0], whole.width),
            top: percent(area.centre[1], whole.height),
            width: percent(area.width, whole.width),
            height: percent(area.height, whole.height),
          }}
          aria-label={t(area.name)}
          onMouseDown={keepFocus}
          onClick={() => picking.choose(option)}
          onPointerMove={({ pointerType }) => picking.point(pointerType === 'mouse' ? option : undefined)}
          onPointerLeave={() => picking.point(undefined)}
        />
      )
    );
  });
}

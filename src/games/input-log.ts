import type { Input } from './rules.js';

/** Twelve players who act at every tick of the longest game stay below this. */
export const MAX_LOGGED_INPUTS = 100_000;

export type TimedInput = [at: number, input: Input];

/** A running match's inputs. Moves that are alike share one object, or the logs of real-time games would fill the heap. */
export class InputLog {
  #times: number[] = [];
  #inputs: Input[] = [];
  /** By seat, then by move. */
  #plainMoves: Map<string, Input>[] = [];

  add(at: number, input: Input): void {
    if (this.#inputs.length > MAX_LOGGED_INPUTS) return;
    this.#times.push(at);
    this.#inputs.push(this.#shared(input));
  }

  /** Empties the log and returns its inputs, or nothing if there were too many to keep. */
  take(): TimedInput[] | undefined {
    const [times, inputs] = [this.#times, this.#inputs];
    [this.#times, this.#inputs, this.#plainMoves] = [[], [], []];
    if (inputs.length > MAX_LOGGED_INPUTS) return undefined;
    return inputs.map((input, index) => [times[index] as number, input]);
  }

  #shared(input: Input): Input {
    if (input.kind !== 'act') return input;
    const { seat, action } = input;
    if (action.kind !== 'move' || action.index !== undefined || action.text !== undefined) return input;
    this.#plainMoves[seat] ??= new Map();
    const earlier = this.#plainMoves[seat].get(action.move);
    if (!earlier) this.#plainMoves[seat].set(action.move, input);
    return earlier ?? input;
  }
}

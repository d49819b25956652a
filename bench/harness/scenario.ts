export interface Options {
  /** Each of these replaces a scenario's own default. */
  users?: number[];
  players?: number[];
  seconds?: number;
  connections?: number;
  matches?: number;
  rounds: number;
  /** Parts of the names of the contenders to run. */
  only?: string[];
  /** For WordQuizzle's server alone. */
  nodeFlags: string[];
}

export interface Target {
  bound: 'at least' | 'at most';
  limit: number;
  unit: '×' | ' ms' | ' bytes' | ' KB' | ' MB';
}

/** A row of the table of targets. It is left out if `value` is NaN, as when a peer was not run. */
export interface Finding {
  work: string;
  against: string;
  value: number;
  target: Target;
}

export interface Results {
  /** The first row is the heading. */
  table: string[][];
  findings: Finding[];
}

export interface Scenario {
  title: string;
  run(options: Options): Promise<Results>;
}

export const CONNECTIONS = 50;
export const FEW_USERS = 1000;
export const MANY_USERS = 100_000;

export const atLeast = (limit: number): Target => ({ bound: 'at least', limit, unit: '×' });
export const atMost = (limit: number, unit: Target['unit'] = '×'): Target => ({
  bound: 'at most',
  limit,
  unit,
});

export const isChosen = (name: string, { only }: Options) =>
  only?.some((part) => name.toLowerCase().includes(part.toLowerCase())) ?? true;

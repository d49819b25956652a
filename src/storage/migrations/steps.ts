import type { MigrationStep } from './migration-step.js';

const STEPS: Record<number, () => Promise<MigrationStep>> = {
  2: () => import('./002-match-results/step.js'),
};

export function loadStepTo(format: number): Promise<MigrationStep> {
  const load = STEPS[format];
  if (!load) throw new Error(`No migration leads to format ${format}.`);
  return load();
}

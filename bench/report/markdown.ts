import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, type } from 'node:os';
import { markdownTable } from 'markdown-table';
import { built } from '../harness/processes.js';
import type { Finding } from '../harness/scenario.js';
import { chartOf } from './chart.js';
import { isMet, reached, wanted } from './findings.js';

const PAGE = built('../../docs/performance.md');
const CHART = 'performance.svg';
const FIGURES = /(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)/s;

export const section = (title: string, table: string[][]) => `### ${title}\n\n${markdownTable(table)}\n`;

export function summary(findings: Finding[], command: string): string {
  const machine = `${availableParallelism()} ${process.arch} cores, ${type()} and Node ${process.versions.node}`;
  const rows = findings.map((each) => [
    each.work,
    reached(each),
    wanted(each),
    isMet(each) ? 'met' : '**missed**',
  ]);
  const targets =
    rows.length > 0 ? `${section('Targets', [['Work', 'Reached', 'Target', 'Result'], ...rows])}\n` : '';
  return `${targets}From \`${command}\`, with ${machine}.\n`;
}

/** Replaces the figures in the manual, and their chart. */
export function writeToManual(sections: string[], findings: Finding[]): void {
  const figures = [`![Each result beside its target](${CHART})\n`, ...sections].join('\n');
  writeFileSync(
    PAGE,
    readFileSync(PAGE, 'utf8').replace(FIGURES, () => `\n${figures}\n`),
  );
  writeFileSync(built(`../../docs/${CHART}`), chartOf(findings));
}

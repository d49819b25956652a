// README.md in this folder has the method, and says how to run this.
import { Argument, Command, InvalidArgumentError } from 'commander';
import { wholeNumber } from '../cli/options.js';
import type { Finding, Options, Scenario } from './harness/scenario.js';
import { section, summary, writeToManual } from './report/markdown.js';
import { breadth } from './scenarios/breadth.js';
import { changes } from './scenarios/changes.js';
import { classes } from './scenarios/classes.js';
import { cli } from './scenarios/cli.js';
import { cluster } from './scenarios/cluster.js';
import { duels } from './scenarios/duels.js';
import { fairness } from './scenarios/fairness.js';
import { games } from './scenarios/games.js';
import { memory } from './scenarios/memory.js';
import { pace } from './scenarios/pace.js';
import { page } from './scenarios/page.js';
import { pipelinedReads, singleReads } from './scenarios/reads.js';
import { resident } from './scenarios/resident.js';
import { room } from './scenarios/room.js';
import { stall } from './scenarios/stall.js';
import { start } from './scenarios/start.js';

const USUAL = {
  duels,
  pace,
  pipelined: pipelinedReads,
  single: singleReads,
  memory,
  resident,
  changes,
  stall,
  fairness,
  start,
  cli,
  page,
  room,
  classes,
  games,
  cluster,
};
const SCENARIOS: Record<string, Scenario> = { ...USUAL, breadth };

const listOf =
  <Item>(parse: (text: string) => Item) =>
  (text: string) =>
    text.split(',').map(parse);

function duration(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a number above 0.');
}

const program = new Command('npm run bench --')
  .description('Runs WordQuizzle beside its peers, and prints the figures as Markdown.')
  .addArgument(new Argument('[scenarios...]', 'by default, all but breadth').choices(Object.keys(SCENARIOS)))
  .option('--users <counts>', 'such as 1000,100000', listOf(wholeNumber(1000, 900_000)))
  .option('--players <counts>', 'in a room, such as 250,1000', listOf(wholeNumber(1, 1000)))
  .option('--connections <count>', 'open at once', wholeNumber(2, 20_000))
  .option('--matches <count>', 'after which memory is read', wholeNumber(1, 10_000_000))
  .option('--rounds <count>', 'of which the median is taken', wholeNumber(1, 100), 3)
  .option('--seconds <count>', 'of load in a round', duration)
  .option(
    '--only <names>',
    'parts of contenders\' names, such as "wordquizzle" or "tcp,colyseus"',
    listOf(String),
  )
  .option(
    '--node-flags <flags>',
    'for WordQuizzle\'s server, such as "--cpu-prof"',
    (text) => text.split(' '),
    [],
  )
  .option('--write', 'put the figures and their chart in docs/performance.md')
  .parse();
const options = program.opts<Options & { write?: true }>();

const sections: string[] = [];
const findings: Finding[] = [];
for (const name of program.args.length > 0 ? program.args : Object.keys(USUAL)) {
  const { title, run } = SCENARIOS[name] as Scenario;
  console.error(`Running ${name}…`);
  const results = await run(options);
  findings.push(...results.findings.filter(({ value }) => !Number.isNaN(value)));
  sections.push(section(title, results.table));
  console.log(sections.at(-1));
}

const args = process.argv.slice(2);
const targets = summary(findings, ['npm run bench', ...(args.length > 0 ? ['--', ...args] : [])].join(' '));
console.log(targets);
if (options.write) writeToManual([targets, ...sections], findings);

#!/usr/bin/env node
import { CommanderError } from 'commander';
import { reportFailure, usageErrorFrom } from './failure.js';
import { createProgram } from './program.js';

async function run(args: string[]): Promise<void> {
  const program = createProgram();
  // Commander's own default command would take a mistyped command for an argument to `play`.
  const { operands, unknown } = program.parseOptions(args);
  await program.parseAsync(operands.length + unknown.length === 0 ? [...args, 'play'] : args, {
    from: 'user',
  });
}

// `wordquizzle deck show it-en | head` closes the pipe early, which is no failure.
process.stdout.on('error', () => process.exit(0));

run(process.argv.slice(2)).catch((error) => {
  const json = process.argv.includes('--json');
  if (!(error instanceof CommanderError)) reportFailure(error, json);
  else if (error.exitCode !== 0) reportFailure(usageErrorFrom(error, 'shell'), json);
});

import type { Command } from 'commander';

export function define(parent: Command, usage: string, description: string, ...examples: string[]): Command {
  return withExamples(parent.command(usage).description(description), examples);
}

export function withExamples(command: Command, examples: string[]): Command {
  return command.addHelpText(
    'before',
    `Example:\n${examples.map((each) => `  wordquizzle ${each}\n`).join('')}`,
  );
}

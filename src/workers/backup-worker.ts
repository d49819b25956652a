import { constants, setPriority } from 'node:os';
import { messageOf } from '../base/failure.js';
import { backUpFolder, checkStaged } from '../storage/folder/repair.js';

// The program that `Backups` runs. With a target it backs the folder up; without, it checks a staged backup.

const [folder, target] = process.argv.slice(2) as [string, string?];
// An exit removes the draft, which the signal's default would leave.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
try {
  setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
} catch {
  // The server's own priority is lower still.
}
await (target ? backUpFolder(folder, target) : checkStaged(folder)).catch((error) => {
  process.stdout.write(messageOf(error));
  process.exitCode = 1;
});

import { execFile, type PromiseWithChild } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { messageOf } from '../base/failure.js';
import { QuizzleError } from '../protocol/errors.js';
import { commitRestore } from '../storage/folder/backup.js';
import { timestamp } from '../storage/folder/disk.js';
import { whileWriting } from '../storage/folder/locks.js';

/** A running server's backups and restores. Another process copies and checks the files, so that no player waits. */
export class Backups {
  readonly #folder: string;
  readonly #running = new Set<PromiseWithChild<unknown>>();
  #isRestoring = false;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Returns the new folder. */
  async backUp(target = join(this.#folder, `backup-${timestamp()}`)): Promise<string> {
    await this.#runWorker(this.#folder, target);
    return target;
  }

  /** Calls `reopen`, which must reopen the store, only once the staged backup has passed its check and is committed. */
  async restore<Result>(staged: string, reopen: () => Promise<Result>): Promise<Result> {
    if (this.#isRestoring) throw new QuizzleError('busy', 'restore-under-way');
    this.#isRestoring = true;
    try {
      await this.#commit(staged).catch((error) => {
        throw new QuizzleError('storage-failed', 'restore-not-started', { cause: messageOf(error) });
      });
      return await reopen();
    } finally {
      this.#isRestoring = false;
    }
  }

  async close(): Promise<void> {
    for (const { child } of this.#running) child.kill();
    await Promise.allSettled(this.#running);
  }

  async #commit(staged: string): Promise<void> {
    // A restore uses its folder up, so it must not be given a backup that the admin keeps.
    if (!/^staged-[\w.-]+$/.test(staged)) throw new Error('`admin restore` did not prepare that folder.');
    await this.#runWorker(join(this.#folder, staged));
    await whileWriting(this.#folder, () => commitRestore(this.#folder, staged));
  }

  async #runWorker(...args: string[]): Promise<void> {
    // It is found beside the built server.
    const program = fileURLToPath(new URL('./backup-worker.js', import.meta.url));
    const run = promisify(execFile)(process.execPath, [program, ...args], { windowsHide: true });
    this.#running.add(run);
    try {
      await run;
    } catch (error) {
      throw new Error((error as { stdout?: string }).stdout || messageOf(error));
    } finally {
      this.#running.delete(run);
    }
  }
}

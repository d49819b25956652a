import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { RecordFile } from '../../src/storage/folder/record-file.js';
import { tempFolder } from '../support/basics.js';

test('a process that grows lets go of the maps of its records, and loses none', async () => {
  let resident = 0;
  const spy = vi.spyOn(process.memoryUsage, 'rss').mockImplementation(() => (resident += 1e9));
  onTestFinished(() => spy.mockRestore());
  const path = join(tempFolder(), 'records.mdb');
  const records = await RecordFile.open(path);
  onTestFinished(() => records.close());
  const values = Array.from({ length: 8 }, (_, at) => String(at).repeat(200_000));
  for (const [at, value] of values.entries()) {
    records.apply({ kind: 'record', key: `large:${at}`, value });
    records.flush();
  }
  expect(values.map((_, at) => records.get(`large:${at}`))).toEqual(values);
  if (process.platform !== 'linux') return;
  const maps = readFileSync('/proc/self/maps', 'utf8').split('\n');
  expect(maps.filter((line) => line.endsWith(path))).toHaveLength(1);
});

import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { writeLexicons } from './scripts/build/lexicons.js';
import { writePage } from './scripts/build/page.js';
import { writePrecomputed } from './scripts/build/precomputed.js';
import { writePrograms } from './scripts/build/programs.js';

mkdirSync('dist/web', { recursive: true });
const written = (
  await Promise.all([writePrograms(), writePage(), writePrecomputed(), writeLexicons()])
).flat();
// Old files go afterwards, since a first `npx wordquizzle` rebuilds while other terminals run from here.
for (const folder of ['dist', 'dist/web']) {
  for (const path of readdirSync(folder).map((file) => `${folder}/${file}`)) {
    if (path !== 'dist/web' && !written.includes(path)) rmSync(path, { recursive: true });
  }
}

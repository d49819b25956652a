import assert from 'node:assert/strict';
import type { World } from './world.js';

/** The page's links, the style sheet's fonts and the script's static imports. */
const NEEDED = /(?:href=|src=|url\(|from|import)"?\.?(\/[\w-]+\.(?:js|css|svg|woff2))/g;

/** Fetches what a first visit does, from a server that has compressed none of it yet. Nothing is rendered. */
export async function loadPage({ server, time }: World): Promise<void> {
  const asked = new Set<string>();
  const load = async (path: string): Promise<void> => {
    if (asked.has(path)) return;
    asked.add(path);
    const response = await fetch(`http://127.0.0.1:${server.httpPort}${path}`);
    assert(response.ok, `${path} was not served.`);
    const links = [...(await response.text()).matchAll(NEEDED)];
    await Promise.all(links.map(([, link]) => load(link as string)));
  };
  // The first `fetch` in a process loads the HTTP client.
  await fetch('data:,');
  await time('First page load', undefined, () => load('/'));
  assert(asked.size > 1, 'The page links to nothing.');
}

import { expect, test } from 'vitest';
import { BROWSER_TEST_MS, registered, visit } from '../support/browser.js';
import { badNetwork } from '../support/network.js';
import { PASSWORD, startWorld } from '../support/world.js';

const options = { timeout: BROWSER_TEST_MS };
const tokenOf = (page) => page.evaluate(() => localStorage.getItem('token'));

async function logIn(page, name, password = PASSWORD) {
  await page.field('Name').fill(name);
  await page.field('Password').fill(password);
  await page.push('Log in');
  await page.shows(`Hello, ${name}`);
}

test('with no network, a logout holds here at once and on the server later', options, async () => {
  const { server, guest } = await startWorld();
  const network = await badNetwork(server.httpPort);
  const page = await registered({ ...server, httpPort: network.address.split(':')[1] }, 'ada');
  const token = await tokenOf(page);
  const resume = async () =>
    (await guest()).request('resume', { token, online: false }).then(
      () => 'works',
      ({ code }) => code,
    );
  await page.tab('Account');
  network.isDown = true;
  network.cut();
  await page.push('Log out');
  await page.shows('No account needed.');
  expect([await tokenOf(page), await resume()]).toEqual([null, 'works']);

  network.isDown = false;
  await expect.poll(resume, { interval: 1000, timeout: 30_000 }).toBe('not-logged-in');
  await expect.poll(() => page.evaluate(() => Object.keys(localStorage))).toEqual([]);
  await page.getByRole('radio', { name: 'Snake' }).waitFor();
});

test('other tabs follow, and the next user sees nothing of the last', options, async () => {
  const { server, guest } = await startWorld();
  await (await guest()).request('register', { name: 'bo', password: '1' });
  const first = await registered(server, 'ada');
  await first.tab('Practice');
  await first.push('Start');
  await first.push('Next');
  await first.tab('Decks');
  await first.locator('textarea').fill('il segreto, the secret');
  const second = await first.newTab('/#account');
  await first.shows('You are playing somewhere else');
  await first.push('Log out');
  for (const page of [first, second]) {
    await page.shows('No account needed.');
    expect(await page.evaluate(() => [location.hash, sessionStorage.length])).toEqual(['', 0]);
  }

  await logIn(first, 'bo', '1');
  await second.shows('You are playing somewhere else');
  await first.tab('Decks');
  expect(await first.locator('textarea').inputValue()).toBe('');
  await first.tab('Practice');
  await first.getByRole('button', { name: 'Start' }).waitFor();
  expect(await first.locator('.stage > button').count()).toBe(0);
});

test('with site data blocked, one can register, practise and log out', options, async () => {
  const { server } = await startWorld();
  const page = await visit(server);
  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Access is denied for this document.', 'SecurityError');
        },
      });
  });
  await page.reload();
  await page.push('I am new here');
  await page.field('Name').fill('ada');
  const register = async (password) => {
    for (const label of ['Password', 'Password again']) await page.field(label).fill(password);
    await page.push('Register');
  };
  await register('1234567');
  expect(await page.getByRole('alert').textContent()).toBe('A password needs at least 8 characters.');
  await register('12345678');
  await page.tab('Decks');
  await page.locator('textarea').fill('il gatto, the cat');
  for (const step of ['Preview', 'Continue']) await page.push(step);
  await page.locator('.editor .error').waitFor();
  await page.tab('Practice');
  for (const step of ['Start', 'Next']) await page.push(step);
  await page.tab('Account');
  await page.push('Log out');
  await logIn(page, 'ada', '12345678');
});

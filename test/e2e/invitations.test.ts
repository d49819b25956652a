import { expect, test } from 'vitest';
import { refusal } from '../support/basics.js';
import { openTerminal } from '../support/terminal.js';
import { adaAndFriend, sharedWorld } from './shared-world.js';

const emptyWorld = sharedWorld();
const BELL = '\u0007';

async function adaOnline() {
  const { world, cli, bo } = await adaAndFriend(emptyWorld());
  const ada = openTerminal(cli);
  await ada.shows(/● bo online\n›$/);
  return { world, cli, ada, bo, invite: () => refusal(bo.request('challenge', { name: 'ada', words: 1 })) };
}

test('an invitation rings until it is muted, and one key challenges back for one that was missed', async () => {
  const { world, ada, bo, invite } = await adaOnline();
  const miss = async () => {
    const outcome = invite();
    await ada.shows(/Accept\? \(y\/n\) ›$/);
    world.clock.advance(10_000);
    await outcome;
    await ada.shows(/You missed bo's challenge\. Press 1 challenge back · 2 for later · 0 dismiss\n›$/);
  };
  await miss();
  expect(ada.bytes()).toContain(`${BELL}\u001b]9;WordQuizzle: bo challenges you!\u001b\\`);
  // The Enter that people add out of habit neither cancels the challenge nor, below, skips a word.
  ada.press('1\r');
  expect(await bo.next('invitation')).toMatchObject({ from: 'ada', words: 1 });
  await ada.enter(/Enter cancels\.$/, '');
  expect(await bo.next('invitationWithdrawn')).toMatchObject({ reason: 'challenge-cancelled' });
  await ada.enter(/You took the challenge back\.[\s\S]*dismiss\n›$/, 'alerts off');
  await ada.shows(/Invitations arrive in silence[\s\S]*dismiss\n›$/);
  ada.press('0');
  await ada.shows(/bo online\n›$/);

  await miss();
  expect(ada.bytes().split(BELL)).toHaveLength(2);
  ada.press('2\r');
  await ada.enter(/1\/1 .+ ›$/, '');
  expect(await bo.next('invitation')).toMatchObject({ from: 'ada', later: true });
  await ada.shows(/bo online\n›$/);
});

test('practice goes on after an invitation and its match, with what was typed', async () => {
  const { world, ada, bo, invite } = await adaOnline();
  // Four words are shown and chosen, and the first is skipped.
  ada.press(`practice --deck it-en\r${' \r'.repeat(9)}`);
  const [question] = await ada.shows(/2\/21 .+ ›$/);
  ada.press('hal');
  await ada.shows(/› hal$/);
  invite();
  await ada.enter(/Accept\? \(y\/n\) ›$/, 'y');
  await ada.enter(/1\/1 .+ ›$/, '');
  await world.play(bo, 's');
  await ada.shows(/A draw[\s\S]*Back to your practice\.\n.* › hal$/);
  ada.press('f');
  await ada.shows(/half$/);
  expect(ada.screen().split('\n').at(-1)).toBe(`${question} half`);
});

test('a room shows an invitation and a challenge for later, and either can be answered there', async () => {
  const { world, ada, bo, invite } = await adaOnline();
  await bo.request('challenge', { name: 'ada', later: true, words: 1 });
  await world.play(bo, 's');
  await ada.enter(/Enter for next time\) ›$/, '');
  await ada.enter(
    /Your turn against bo: `invitations` in the lobby opens it\.\n\nada · .*\n›$/,
    'invitations',
  );
  await ada.enter(/Enter for next time\) ›$/, '');
  await ada.enter(/online\n›$/, 'room');
  await ada.shows(/Your turn against bo: \/accept or \/refuse\./);

  const outcome = invite();
  await ada.enter(/bo challenges you! \/accept or \/refuse, within \d+ s\./, '/refuse');
  expect(await outcome).toBe('refused');
  await ada.enter(/You refused[\s\S]*Your turn against bo/, '/accept');
  await ada.enter(/1\/1 .+ ›$/, '');
  await ada.enter(/A draw[\s\S]*›$/, 'end');
  await ada.shows(/saves the results\.\n\nada · .*\n›$/);
});

test('nothing rings under --json, even in a terminal, or into a pipe', async () => {
  const { cli, bo } = await adaAndFriend(emptyWorld());
  await bo.request('challenge', { name: 'ada', later: true, words: 1 });
  const { match } = await bo.next('question');
  await bo.request('answer', { match, index: 0, text: '' });
  await bo.next('matchAdjourned');
  const { stdout, stderr } = await cli.run('wait');
  expect(stdout).toContain('bo challenges you');
  const ada = openTerminal(cli, ['wait', '--json']);
  await ada.shows(/"event":"invitation"/);
  for (const sequence of [BELL, '\u001b]']) expect(stdout + stderr + ada.bytes()).not.toContain(sequence);
});

import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import { counted } from '../../base/text.js';
import type { Reply } from '../../protocol/messages.js';
import { Button, Form, LineForm } from '../parts/form.js';
import { Card, Dialog, Places, Title } from '../parts/layout.js';
import { useLoaded } from '../parts/loaded.js';
import { GameChoice, gameOf } from '../parts/modes.js';
import { ask, me, onEvent } from '../state/connection.js';
import { challenge, invitations, quick } from '../state/invitations.js';
import { InvitationOffer } from './invitations.js';

type Friend = Reply<'friends'>['friends'][number];

/** A class that comes online together sends an event for each friend. */
const BURST_MS = 300;

/** Counts the reasons to load the friends and the ranking again. */
const changes = signal(0);
const changed = () => changes.value++;
let burst: ReturnType<typeof setTimeout> | undefined;
onEvent(({ event }) => {
  if (event !== 'presence' && event !== 'friendAdded' && event !== 'matchEnded') return;
  if (burst) return;
  burst = setTimeout(() => {
    burst = undefined;
    changed();
  }, BURST_MS);
});

export function Play() {
  return (
    <>
      <Title>{`Hello, ${me.value?.name}`}</Title>
      {invitations.value
        .filter(({ later }) => later)
        .map((invitation) => (
          <Card key={invitation.invitation} title={`${invitation.from} has played. Your turn!`}>
            <InvitationOffer invitation={invitation} />
          </Card>
        ))}
      <div class="columns">
        <Card title="Play now">
          <Form
            submit={(field) =>
              field('rival') === 'anyone' ? quick(gameOf(field)) : challenge({ bot: true, ...gameOf(field) })
            }
          >
            <GameChoice />
            <div class="actions">
              <button type="submit" class="accent">
                Play the bot
              </button>
              <button type="submit" name="rival" value="anyone">
                Quick match
              </button>
            </div>
          </Form>
        </Card>
        <div class="stack">
          <Friends />
          <Ranking />
        </div>
      </div>
    </>
  );
}

function Friends() {
  const [reply] = useLoaded(() => ask('friends'), [changes.value]);
  const [chosen, choose] = useState<string>();
  const friend = reply?.friends.find(({ name }) => name === chosen);
  return (
    <Card title="Friends">
      {reply?.friends.length === 0 && (
        <p class="soft">Nobody yet. Add a friend by the name that they registered.</p>
      )}
      <ul class="rows">
        {reply?.friends
          .toSorted((a, b) => Number(b.online) - Number(a.online))
          .map(({ name, online }) => (
            <li key={name}>
              <span class={online ? 'dot online' : 'dot'} />
              <span class="grow">
                <b>
                  <bdi>{name}</bdi>
                </b>{' '}
                <small>{online ? 'online' : 'offline'}</small>
              </span>
              <Button
                class={online ? 'primary small' : 'small'}
                label={`Challenge ${name}`}
                run={() => choose(name)}
              >
                Challenge
              </Button>
            </li>
          ))}
      </ul>
      <LineForm
        label="Friend's name"
        action="Add"
        submit={(name) => ask('addFriend', { name }).then(changed)}
      />
      {friend && <ChallengeDialog friend={friend} close={() => choose(undefined)} />}
    </Card>
  );
}

function ChallengeDialog({ friend: { name, online }, close }: { friend: Friend; close(): void }) {
  const part = (how: 'removeFriend' | 'block') => ask(how, { name }).then(changed).then(close);
  return (
    <Dialog title={`Challenge ${name}`} close={close}>
      <Form submit={(field) => challenge({ name, later: field('when') === 'later', ...gameOf(field) })}>
        <GameChoice>
          {(mode) => (
            <div class="actions">
              {online && (
                <button type="submit" class="primary">
                  Invite now
                </button>
              )}
              {mode?.hasClassic ? (
                !online && <p class="soft">{mode.title} needs you both online.</p>
              ) : (
                <button type="submit" name="when" value="later">
                  I play now, they play later
                </button>
              )}
            </div>
          )}
        </GameChoice>
      </Form>
      <div class="actions">
        <Button class="plain" run={close}>
          Cancel
        </Button>
        <Button class="plain" run={() => part('removeFriend')}>
          Remove friend
        </Button>
        <Button class="plain" run={() => part('block')}>
          Block
        </Button>
      </div>
    </Dialog>
  );
}

function Ranking() {
  const [all, setAll] = useState(false);
  const [reply] = useLoaded(() => ask('ranking', { all }), [all, changes.value]);
  let place = 0;
  const rows = reply?.ranking.map(({ name, score }, at, ranking) => {
    if (score !== ranking[at - 1]?.score) place = at + 1;
    return { name, place, points: score };
  });
  return (
    <Card title={all ? 'Ranking of everyone' : 'Ranking of friends'}>
      <Places rows={rows ?? []} me={me.value?.name} />
      {reply?.you && (
        <p>
          You are number {reply.you.place} of {reply.players}, with {counted(reply.you.score, 'point')}.
        </p>
      )}
      <Button class="plain" run={() => setAll(!all)}>
        {all ? 'Show friends' : 'Show everyone'}
      </Button>
    </Card>
  );
}

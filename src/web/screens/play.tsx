import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import type { Reply } from '../../protocol/messages.js';
import { botChallengeOf, DifficultyChoice } from '../parts/difficulty.js';
import { Button, Form, LineForm } from '../parts/form.js';
import { useLoaded, useModel } from '../parts/hooks.js';
import { Card, Dialog, Title } from '../parts/layout.js';
import { GameChoice, gameSettingsOf } from '../parts/modes.js';
import { FriendRecord } from '../parts/rating.js';
import { me, model, request } from '../state/connection.js';
import { friendsVersion } from '../state/notices.js';
import { gameTitle, t } from '../text.js';
import { InvitationOffer } from './invitations.js';
import { Ranking } from './ranking.js';
import { Today } from './today.js';

type Friend = Reply<'friends'>['friends'][number];

/** Counts this page's own changes to the friends, which the ranking shows too. */
const edits = signal(0);
const changed = () => edits.value++;

export function Play() {
  const { invitations } = useModel(model);
  return (
    <>
      <Title>{t('play.hello', { name: me.value?.name ?? '' })}</Title>
      <Today />
      {invitations.received
        .filter(({ event }) => event.later)
        .map((invitation) => (
          <Card key={invitation} title={t('invitation.later', { name: invitation.event.from })}>
            <InvitationOffer invitation={invitation} />
          </Card>
        ))}
      <div class="columns">
        <Card title={t('play.now')}>
          <Form
            submit={(field) =>
              field('rival') === 'anyone'
                ? invitations.quick(gameSettingsOf(field))
                : invitations.challenge(botChallengeOf(field))
            }
          >
            <GameChoice />
            <DifficultyChoice />
            <div class="actions">
              <button type="submit" class="accent">
                {t('play.bot')}
              </button>
              <button type="submit" name="rival" value="anyone">
                {t('play.quick')}
              </button>
            </div>
          </Form>
        </Card>
        <div class="stack">
          <Friends />
          <Ranking inputs={[edits.value, friendsVersion.value]} />
        </div>
      </div>
    </>
  );
}

function Friends() {
  const [reply] = useLoaded(() => request('friends'), [edits.value, friendsVersion.value]);
  const [played] = useLoaded(() => request('records'), [edits.value, friendsVersion.value]);
  const records = new Map(played?.records.map((record) => [record.name, record]));
  const [chosen, choose] = useState<string>();
  const friend = reply?.friends.find(({ name }) => name === chosen);
  return (
    <Card title={t('friends.title')}>
      {reply?.friends.length === 0 && <p class="soft">{t('friends.none')}</p>}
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
                <small>{t(online ? 'friends.online' : 'friends.offline')}</small>
                <FriendRecord record={records.get(name)} />
              </span>
              <Button
                class={online ? 'primary small' : 'small'}
                label={t('friends.challenge-name', { name })}
                run={() => choose(name)}
              >
                {t('friends.challenge')}
              </Button>
            </li>
          ))}
      </ul>
      <LineForm
        label={t('friends.name')}
        action={t('action.add')}
        submit={(name) => request('addFriend', { name }).then(changed)}
      />
      {friend && <ChallengeDialog friend={friend} close={() => choose(undefined)} />}
    </Card>
  );
}

function ChallengeDialog({ friend: { name, online }, close }: { friend: Friend; close(): void }) {
  const unfriend = (how: 'removeFriend' | 'block') => request(how, { name }).then(changed).then(close);
  return (
    <Dialog title={t('friends.challenge-name', { name })} close={close}>
      <Form
        submit={(field) =>
          model.invitations.challenge({ name, later: field('when') === 'later', ...gameSettingsOf(field) })
        }
      >
        <GameChoice>
          {(mode) => (
            <div class="actions">
              {online && (
                <button type="submit" class="primary">
                  {t('friends.invite')}
                </button>
              )}
              {mode?.hasClassic ? (
                !online && <p class="soft">{t('friends.both-online', { title: gameTitle(mode) })}</p>
              ) : (
                <button type="submit" name="when" value="later">
                  {t('friends.play-later')}
                </button>
              )}
            </div>
          )}
        </GameChoice>
      </Form>
      <div class="actions">
        <Button class="plain" run={close}>
          {t('action.cancel')}
        </Button>
        <Button class="plain" run={() => unfriend('removeFriend')}>
          {t('friends.remove')}
        </Button>
        <Button class="plain" run={() => unfriend('block')}>
          {t('action.block')}
        </Button>
      </div>
    </Dialog>
  );
}

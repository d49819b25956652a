import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import { botChallengeOf, DifficultyChoice } from '../parts/difficulty.js';
import { Form, LineForm } from '../parts/form.js';
import { useLoaded, useModel } from '../parts/hooks.js';
import { Card, Title } from '../parts/layout.js';
import { GameChoice, gameSettingsOf } from '../parts/modes.js';
import { me, model, request } from '../state/connection.js';
import { friendsVersion } from '../state/notices.js';
import { t } from '../text.js';
import { DueWork } from './assignments/due-work.js';
import { ClassLinks } from './classes/classes.js';
import { InvitationOffer } from './invitations.js';
import { Ranking } from './ranking.js';
import { ChallengeDialog, RivalRows } from './rivals.js';
import { Today } from './today.js';

/** Counts this page's own changes to the friends, which the ranking shows too. */
const edits = signal(0);
const changed = () => edits.value++;

export function Play() {
  const { invitations } = useModel(model);
  const [school] = useLoaded(() => request('classes'));
  const classes = school?.classes.filter(({ archived }) => !archived) ?? [];
  const teaches = classes.some(({ role }) => role !== 'pupil');
  return (
    <>
      <Title>{t('play.hello', { name: me.value?.name ?? '' })}</Title>
      <DueWork />
      {teaches && <ClassLinks classes={classes} />}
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
            <GameChoice more={<DifficultyChoice />} />
            <div class="actions opponents">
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
          {!teaches && <ClassLinks classes={classes} />}
          {/* An account that a teacher made has classmates and their table instead. */}
          {!school?.isPupil && (
            <>
              <Friends />
              <Ranking inputs={[edits.value, friendsVersion.value]} />
            </>
          )}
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
      <RivalRows rivals={reply?.friends ?? []} records={records} choose={choose} />
      <LineForm
        label={t('friends.name')}
        action={t('action.add')}
        submit={(name) => request('addFriend', { name }).then(changed)}
      />
      {friend && (
        <ChallengeDialog rival={friend} isFriend changed={changed} close={() => choose(undefined)} />
      )}
    </Card>
  );
}

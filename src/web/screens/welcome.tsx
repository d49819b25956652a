import { useState } from 'preact/hooks';
import { botChallengeOf, DifficultyChoice } from '../parts/difficulty.js';
import { Button, Field, Form } from '../parts/form.js';
import { Card, Title } from '../parts/layout.js';
import { GameChoice } from '../parts/modes.js';
import { checkNewPassword, ensureLogin, logIn } from '../state/account.js';
import { isSecure, model } from '../state/connection.js';
import { linkedId, linkedRoom } from '../state/links.js';
import { serverInfo } from '../state/server-info.js';
import { rich, t } from '../text.js';
import { JoinRoom, WatchMatch } from './join.js';

const secureAddress = `https://${location.host}/`;

export function Welcome() {
  if (linkedRoom()) {
    return (
      <div class="stage">
        <Title>{t('welcome.class')}</Title>
        <JoinRoom />
        <a class="centred" href="/">
          {t('welcome.elsewhere')}
        </a>
      </div>
    );
  }
  const invite = linkedId('invite');
  if (invite || linkedId('join')) {
    return (
      <div class="stage">
        <Title>{t(invite ? 'invite.welcome' : 'join-class.log-in')}</Title>
        <SignIn key={invite} isInvited={!!invite} />
      </div>
    );
  }
  return (
    <>
      <section class="hero">
        <div class="stack">
          <Title>{t('welcome.title')}</Title>
          <p>{t('welcome.subtitle')}</p>
          <div class="entrances">
            <a class="accent" href="#room-code">
              {t('join.title')}
            </a>
            <a class="accent" href="#log-in">
              {t('account.log-in')}
            </a>
          </div>
        </div>
        <Form
          class="card stack"
          // The server takes a login before the next request, so the two can travel together.
          submit={(field) => Promise.all([ensureLogin(), model.invitations.challenge(botChallengeOf(field))])}
        >
          <GameChoice more={<DifficultyChoice />} />
          <button type="submit" class="primary big">
            {t('play.bot')}
          </button>
          <p class="soft">{t('welcome.no-account')}</p>
        </Form>
      </section>
      <div class="columns">
        <div class="stack" data-address="#room-code">
          <JoinRoom />
          <WatchMatch />
        </div>
        <div data-address="#log-in">
          <Card title={t('welcome.friends')}>
            <SignIn />
          </Card>
        </div>
      </div>
    </>
  );
}

function SignIn({ isInvited = false }) {
  const [isNew, setNew] = useState(isInvited);
  const { registration } = serverInfo.value;
  const mayRegister = isInvited || registration === 'open';
  if (!isSecure)
    return (
      <p>{rich('welcome.insecure', { link: <a href={secureAddress + location.hash}>{secureAddress}</a> })}</p>
    );
  return (
    <Form
      submit={async (field) => {
        if (isNew) checkNewPassword(field('password'), field('again'));
        await logIn(field('name').trim(), field('password'), isNew);
      }}
    >
      <div class="fields">
        <Field label={t('account.name')} name="name" autocomplete="username" />
        <Field
          label={t('account.password')}
          name="password"
          type="password"
          autocomplete={isNew ? 'new-password' : 'current-password'}
        />
        {isNew && (
          <Field
            label={t('account.password-again')}
            name="again"
            type="password"
            autocomplete="new-password"
          />
        )}
      </div>
      <div class="actions">
        <button type="submit" class="accent">
          {t(isNew ? 'account.register' : 'account.log-in')}
        </button>
        {mayRegister && (
          <Button class="plain" run={() => setNew(!isNew)}>
            {t(isNew ? 'account.have-one' : 'account.new-here')}
          </Button>
        )}
      </div>
      {!mayRegister && (
        <p class="soft">{t(registration === 'invite' ? 'invite-needed' : 'registration-closed')}</p>
      )}
    </Form>
  );
}

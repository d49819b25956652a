import { useState } from 'preact/hooks';
import { Button, Field, Form } from '../parts/form.js';
import { Card, Title } from '../parts/layout.js';
import { GameChoice, gameOf } from '../parts/modes.js';
import { logIn } from '../state/account.js';
import { mayHoldAccount } from '../state/connection.js';
import { challenge } from '../state/invitations.js';
import { linkedCode } from '../state/room.js';
import { JoinRoom, WatchMatch } from './rooms.js';

export function Welcome() {
  if (linkedCode()) {
    return (
      <div class="stage">
        <Title>Your class is waiting</Title>
        <JoinRoom />
        <a class="centred" href="/">
          Play the bot, or log in
        </a>
      </div>
    );
  }
  return (
    <>
      <section class="hero">
        <div class="stack">
          <Title>Same words. One minute. Who knows more?</Title>
          <p>Take on the bot, a friend or the whole class.</p>
        </div>
        <Form class="card stack" submit={(field) => challenge({ bot: true, ...gameOf(field) })}>
          <GameChoice isBrief />
          <button type="submit" class="primary big">
            Play the bot
          </button>
          <p class="soft">No account needed.</p>
        </Form>
      </section>
      <div class="columns">
        <div class="stack">
          <JoinRoom />
          <WatchMatch />
        </div>
        <Card title="Play your friends">
          {mayHoldAccount ? (
            <SignIn />
          ) : (
            <p>
              This connection is not encrypted, so it takes no password. For accounts, use{' '}
              <a href={`https://${location.host}/`}>https://{location.host}/</a>.
            </p>
          )}
        </Card>
      </div>
    </>
  );
}

function SignIn() {
  const [isNew, setNew] = useState(false);
  return (
    <Form
      submit={async (field) => {
        if (isNew && field('password') !== field('again')) throw new Error('The two passwords differ.');
        await logIn(field('name').trim(), field('password'), isNew);
      }}
    >
      <div class="fields">
        <Field label="Name" name="name" autocomplete="username" />
        <Field
          label="Password"
          name="password"
          type="password"
          autocomplete={isNew ? 'new-password' : 'current-password'}
        />
        {isNew && <Field label="Password again" name="again" type="password" autocomplete="new-password" />}
      </div>
      <div class="actions">
        <button type="submit" class="accent">
          {isNew ? 'Register' : 'Log in'}
        </button>
        <Button class="plain" run={() => setNew(!isNew)}>
          {isNew ? 'I have an account' : 'I am new here'}
        </Button>
      </div>
    </Form>
  );
}

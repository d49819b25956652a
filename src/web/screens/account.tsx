import { Button, Field, Form, LineForm } from '../parts/form.js';
import { Card, Title } from '../parts/layout.js';
import { useLoaded } from '../parts/loaded.js';
import { changePassword, deleteAccount, logOut } from '../state/account.js';
import { ask } from '../state/connection.js';
import { notify } from '../state/notices.js';

export function Account() {
  const [reply, reload] = useLoaded(() => ask('blocked'));
  return (
    <>
      <div class="actions spread">
        <Title>Account</Title>
        <Button run={logOut}>Log out</Button>
      </div>
      <div class="columns">
        <Card title="Password">
          <Form
            resets
            submit={async (field) => {
              if (field('new') !== field('again')) throw new Error('The two new passwords differ.');
              await changePassword(field('old'), field('new'));
              notify('Your password is changed, and your other logins are revoked.');
            }}
          >
            <Field label="Current password" name="old" type="password" autocomplete="current-password" />
            <Field label="New password" name="new" type="password" autocomplete="new-password" />
            <Field label="New password again" name="again" type="password" autocomplete="new-password" />
            <button type="submit">Change password</button>
          </Form>
        </Card>
        <div class="stack">
          <Card title="Blocked">
            <ul class="rows">
              {reply?.blocked.map((name) => (
                <li key={name}>
                  <bdi class="grow">{name}</bdi>
                  <Button
                    class="small"
                    label={`Unblock ${name}`}
                    run={() => ask('unblock', { name }).then(reload)}
                  >
                    Unblock
                  </Button>
                </li>
              ))}
            </ul>
            <LineForm label="Name" action="Block" submit={(name) => ask('block', { name }).then(reload)} />
          </Card>
          <Card title="Delete the account">
            <p>Your score, decks and history go with it, for good.</p>
            <Form class="inline" submit={(field) => deleteAccount(field('password'))}>
              <Field label="Your password" name="password" type="password" />
              <button type="submit" class="primary">
                Delete
              </button>
            </Form>
          </Card>
        </div>
      </div>
    </>
  );
}

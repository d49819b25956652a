import { Button, Field, Form, LineForm } from '../parts/form.js';
import { useLoaded } from '../parts/hooks.js';
import { Card, Title } from '../parts/layout.js';
import { YourData } from '../parts/your-data.js';
import { changePassword, checkNewPassword, deleteAccount, logOut } from '../state/account.js';
import { askToNotify, hasAlerts, notificationPermission, setAlerts } from '../state/alerts.js';
import { me, request } from '../state/connection.js';
import { showToast } from '../state/toasts.js';
import { t } from '../text.js';

export function Account() {
  const [reply, reload] = useLoaded(() => request('blocked'));
  return (
    <>
      <div class="actions spread">
        <Title>{t('tab.account')}</Title>
        <Button run={logOut}>{t('account.log-out')}</Button>
      </div>
      <div class="columns">
        <Card title={t('account.password')}>
          <Form
            resets
            submit={async (field) => {
              checkNewPassword(field('new'), field('again'));
              await changePassword(field('old'), field('new'));
              showToast(t('account.password-changed'));
            }}
          >
            <Field
              label={t('account.current-password')}
              name="old"
              type="password"
              autocomplete="current-password"
            />
            <Field label={t('account.new-password')} name="new" type="password" autocomplete="new-password" />
            <Field
              label={t('account.new-password-again')}
              name="again"
              type="password"
              autocomplete="new-password"
            />
            <button type="submit">{t('account.change-password')}</button>
          </Form>
        </Card>
        <div class="stack">
          <Alerts />
          <YourData />
          <Card title={t('account.blocked')}>
            <ul class="rows">
              {reply?.blocked.map((name) => (
                <li key={name}>
                  <bdi class="grow">{name}</bdi>
                  <Button
                    class="small"
                    label={t('account.unblock-name', { name })}
                    run={() => request('unblock', { name }).then(reload)}
                  >
                    {t('account.unblock')}
                  </Button>
                </li>
              ))}
            </ul>
            <LineForm
              label={t('account.name')}
              action={t('action.block')}
              submit={(name) => request('block', { name }).then(reload)}
            />
          </Card>
          <Card title={t('account.delete')}>
            <p>{t('account.delete-warning')}</p>
            <Form
              class="inline"
              submit={async (field) =>
                confirm(t('account.delete-confirm', { name: me.value?.name ?? '' })) &&
                deleteAccount(field('password'))
              }
            >
              <Field label={t('account.your-password')} name="password" type="password" />
              <button type="submit" class="primary">
                {t('action.delete')}
              </button>
            </Form>
          </Card>
        </div>
      </div>
    </>
  );
}

function Alerts() {
  const permission = hasAlerts.value ? notificationPermission.value : undefined;
  return (
    <Card title={t('alerts.title')}>
      <label class="check">
        <input
          type="checkbox"
          checked={hasAlerts.value}
          onChange={({ currentTarget }) => setAlerts(currentTarget.checked)}
        />
        {t('alerts.ring')}
      </label>
      <p class="soft">{t('alerts.help')}</p>
      {permission === 'default' && <Button run={askToNotify}>{t('alerts.allow')}</Button>}
      {permission === 'denied' && <p class="soft">{t('alerts.blocked')}</p>}
    </Card>
  );
}

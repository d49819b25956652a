import type { ClassInvitation, ClassSummary } from '../../../protocol/classes.js';
import { parseCode } from '../../../protocol/codes.js';
import { Button, LineForm } from '../../parts/form.js';
import { useLoaded } from '../../parts/hooks.js';
import { Card, Title } from '../../parts/layout.js';
import { request } from '../../state/connection.js';
import { linkedId, linkTo } from '../../state/links.js';
import { t } from '../../text.js';
import { LoginCards } from './cards.js';
import { ClassScreen } from './class.js';
import { Invites } from './invites.js';
import { JoinClass } from './join.js';

/** The Classes tab, or the screen under it that the address names. */
export function Classes() {
  const [id, cards, code] = [linkedId('class'), linkedId('cards'), linkedId('join')];
  if (cards) return <LoginCards key={cards} classId={cards} />;
  if (code) return <JoinClass key={code} code={code} />;
  return id ? <ClassScreen key={id} id={id} /> : <ClassList />;
}

function ClassList() {
  const [reply, reload] = useLoaded(() => request('classes'));
  const [rights] = useLoaded(() => request('registration'));
  const create = async (name: string) => {
    location.hash = linkTo('class', (await request('createClass', { class: name })).id);
  };
  const join = async (code: string) => {
    await request('classByCode', { code });
    location.hash = linkTo('join', parseCode(code).code);
  };
  return (
    <>
      <Title>{t('tab.classes')}</Title>
      {reply?.invitations?.map((each) => (
        <Invitation key={each.id} invitation={each} declined={reload} />
      ))}
      {reply?.classes.length === 0 && <p class="soft">{t('classes.none')}</p>}
      {reply && (
        <div class="columns">
          <ClassLinks classes={[...reply.classes].sort((a, b) => Number(a.archived) - Number(b.archived))} />
          <div class="stack">
            {reply.mayCreate && (
              <Card title={t('classes.new')}>
                <LineForm label={t('classes.name')} action={t('classes.create')} submit={create} />
              </Card>
            )}
            <Card title={t('join-class.title')}>
              <LineForm label={t('join-class.code')} action={t('action.next')} submit={join} />
            </Card>
            {rights?.mayInvite && <Invites />}
          </div>
        </div>
      )}
    </>
  );
}

function Invitation({ invitation, declined }: { invitation: ClassInvitation; declined(): void }) {
  const { id, class: name, teachers } = invitation;
  const respond = (accept: boolean) => request('respondToClass', { class: id, accept });
  const accept = async () => {
    await respond(true);
    location.hash = linkTo('class', id);
  };
  return (
    <Card title={t('classes.invitation', { name })}>
      <p class="soft">{t('class.taught-by', { teachers: teachers.join(', ') })}</p>
      <div class="actions">
        <Button class="accent" run={accept}>
          {t('action.accept')}
        </Button>
        <Button class="plain" run={() => respond(false).finally(declined)}>
          {t('invitation.refuse')}
        </Button>
      </div>
    </Card>
  );
}

export function ClassLinks({ classes }: { classes: ClassSummary[] }) {
  if (classes.length === 0) return null;
  return (
    <Card title={t('classes.yours')}>
      <ul class="rows">
        {classes.map(({ id, class: name, size, archived }) => (
          <li key={id}>
            <a class="grow" href={linkTo('class', id)}>
              <b>
                <bdi>{name}</bdi>
              </b>
            </a>
            <small>{archived ? t('classes.archived') : t('classes.size', { size })}</small>
          </li>
        ))}
      </ul>
    </Card>
  );
}

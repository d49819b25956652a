import { Field, Form } from '../../parts/form.js';
import { useLinked } from '../../parts/hooks.js';
import { Title } from '../../parts/layout.js';
import { request } from '../../state/connection.js';
import { linkTo, replaceHash } from '../../state/links.js';
import { t } from '../../text.js';

const open = ({ id }: { id: string }) => replaceHash(linkTo('class', id));

/** Where a class's link leads. */
export function JoinClass({ code }: { code: string }) {
  const [found] = useLinked('join', async () => {
    const reply = await request('classByCode', { code });
    if (!reply.isMember) return reply;
    open(reply);
    return undefined;
  });
  if (!found) return null;
  return (
    <div class="stage">
      <Title>{t('join-class.named', { name: found.class })}</Title>
      <p class="soft">{t('class.taught-by', { teachers: found.teachers.join(', ') })}</p>
      <p>{t('join-class.seen')}</p>
      <Form
        class="inline"
        submit={(field) => request('joinClass', { code, pupil: field('name') }).then(open)}
      >
        <Field label={t('join-class.real-name')} name="name" autocapitalize="words" dir="auto" />
        <button type="submit" class="accent">
          {t('join-class.join')}
        </button>
      </Form>
    </div>
  );
}

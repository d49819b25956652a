import { LineForm } from '../../parts/form.js';
import { useLoaded } from '../../parts/hooks.js';
import { Card, Title } from '../../parts/layout.js';
import { request } from '../../state/connection.js';
import { linkedId, linkTo } from '../../state/links.js';
import { t } from '../../text.js';
import { ClassScreen } from './class.js';

/** The Classes tab, or the screen under it that the address names. */
export function Classes() {
  const id = linkedId('class');
  return id ? <ClassScreen key={id} id={id} /> : <ClassList />;
}

function ClassList() {
  const [reply] = useLoaded(() => request('classes'));
  const create = async (name: string) => {
    location.hash = linkTo('class', (await request('createClass', { class: name })).id);
  };
  return (
    <>
      <Title>{t('tab.classes')}</Title>
      <div class="columns">
        <Card title={t('classes.yours')}>
          {reply?.classes.length === 0 && <p class="soft">{t('classes.none')}</p>}
          <ul class="rows">
            {[...(reply?.classes ?? [])]
              .sort((a, b) => Number(a.archived) - Number(b.archived))
              .map(({ id, class: name, size, archived }) => (
                <li key={id}>
                  <a class="grow" href={linkTo('class', id)}>
                    <bdi>{name}</bdi>
                  </a>
                  <small>{archived ? t('classes.archived') : t('classes.size', { size })}</small>
                </li>
              ))}
          </ul>
        </Card>
        {reply?.mayCreate && (
          <Card title={t('classes.new')}>
            <LineForm label={t('classes.name')} action={t('classes.create')} submit={create} />
          </Card>
        )}
      </div>
    </>
  );
}

import type { LegalDocument } from '../../protocol/registration.js';
import { useLoaded } from '../parts/hooks.js';
import { Title } from '../parts/layout.js';
import { hash } from '../state/links.js';
import { serverInfo } from '../state/server-info.js';
import { t } from '../text.js';

const titleOf = (name: LegalDocument) => t(name === 'privacy' ? 'legal.privacy' : 'legal.imprint');

/** The admin's privacy notice or imprint, if the address names one: `#privacy` or `#imprint`. */
export function linkedLegalScreen() {
  const name = serverInfo.value.documents.find((each) => hash.value === `#${each}`);
  return name && <Legal key={name} file={`/${name}.txt`} title={titleOf(name)} />;
}

function Legal({ file, title }: { file: string; title: string }) {
  const [text] = useLoaded(async () => (await fetch(file)).text());
  return (
    <>
      <a href="#play">{t('legal.back')}</a>
      <Title>{title}</Title>
      <p class="card legal" dir="auto">
        {text}
      </p>
    </>
  );
}

export function LegalLinks() {
  const { documents } = serverInfo.value;
  return (
    <>
      {documents.map((name) => (
        <a key={name} href={`#${name}`}>
          {titleOf(name)}
        </a>
      ))}
    </>
  );
}

import { useLayoutEffect } from 'preact/hooks';
import { isLoopback } from '../../../protocol/address.js';
import type { LoginCard } from '../../../protocol/classes.js';
import { Button } from '../../parts/form.js';
import { useLoaded } from '../../parts/hooks.js';
import { Title } from '../../parts/layout.js';
import { QrCode } from '../../parts/qr-code.js';
import { request } from '../../state/connection.js';
import { linkTo, replaceHash } from '../../state/links.js';
import { forgetCards, forPupils, newCardsOf } from '../../state/new-cards.js';
import { rich, t } from '../../text.js';

/** The cards that this tab has been given for a class, at `#cards=ID`. On paper, nothing else shows. */
export function LoginCards({ classId }: { classId: string }) {
  const cards = newCardsOf(classId).map((card) => ({ ...card, link: forPupils(card.link) }));
  const [details] = useLoaded(() => request('class', { class: classId }));
  const back = linkTo('class', classId);
  // New card may have been pressed far down a long roster.
  useLayoutEffect(() => void scrollTo(0, 0), []);
  const forget = () => {
    if (!confirm(t('cards.forget-confirm'))) return;
    forgetCards(classId, cards);
    replaceHash(back);
  };
  return (
    <>
      <div class="stack not-printed">
        <Title>{t('cards.title')}</Title>
        <p>{t(cards[0] ? 'cards.help' : 'cards.none')}</p>
        <div class="actions">
          {cards[0] && (
            <Button class="primary" run={() => print()}>
              {t('cards.print')}
            </Button>
          )}
          <a href={back}>{t('cards.back')}</a>
          {cards[0] && (
            <Button class="plain" run={forget}>
              {t('cards.forget')}
            </Button>
          )}
        </div>
        {cards[0] && <AddressAdvice url={new URL(cards[0].link)} />}
      </div>
      <ul class="login-cards">
        {cards.map((card) => (
          <PrintedCard key={card.name} card={card} className={details?.class} />
        ))}
      </ul>
    </>
  );
}

/** No authority vouches for a school's own numeric address, so a browser warns about its certificate. */
function AddressAdvice({ url: { hostname } }: { url: URL }) {
  if (isLoopback(hostname)) return <p class="remarks">{t('cards.local-only')}</p>;
  return /^[\d.]+$|^\[|\.local$/.test(hostname) ? <p class="remarks">{t('cards.certificate')}</p> : null;
}

function PrintedCard({ card, className }: { card: LoginCard; className?: string }) {
  const { pupil, name, password, link } = card;
  return (
    <li>
      <h2 dir="auto">{pupil}</h2>
      <QrCode text={link} label={t('cards.qr-code', { name: pupil })} />
      <dl>
        <dt>{t('cards.class')}</dt>
        <dd dir="auto">{className}</dd>
        <dt>{t('account.name')}</dt>
        <dd>{name}</dd>
        <dt>{t('account.password')}</dt>
        <dd>{password}</dd>
      </dl>
      <p>{rich('cards.how', { address: <b>{new URL(link).origin}</b> })}</p>
      <p>{t('cards.secret')}</p>
    </li>
  );
}

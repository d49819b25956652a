import type { Invitation } from '../../client/model/invitations.js';
import { INVITATION_MS } from '../../protocol/messages.js';
import { Countdown } from '../parts/countdown.js';
import { Button } from '../parts/form.js';
import { useModel } from '../parts/hooks.js';
import { Dialog } from '../parts/layout.js';
import { useModes } from '../parts/modes.js';
import { model } from '../state/connection.js';
import { showError } from '../state/toasts.js';
import { gameTitle, rich, t } from '../text.js';

export function InvitationDialogs() {
  const { invitations } = useModel(model);
  const { urgent, isSearching, sent } = invitations;
  const countdown = (endsAt: number) => (
    <Countdown left={() => endsAt - performance.now()} totalMs={INVITATION_MS} />
  );
  if (urgent) {
    return (
      <Dialog
        key={urgent}
        title={t('invitation.title', { name: urgent.event.from })}
        close={() => invitations.respond(urgent, false).catch(showError)}
      >
        {countdown(urgent.endsAt)}
        <InvitationOffer invitation={urgent} />
      </Dialog>
    );
  }
  if (isSearching) {
    const stop = () => invitations.stopSearching().catch(showError);
    return (
      <Dialog key="searching" title={t('search.title')} close={stop}>
        <p>{t('search.help')}</p>
        <Button run={stop}>{t('search.stop')}</Button>
      </Dialog>
    );
  }
  return (
    sent && <Dialog title={t('invitation.waiting', { name: sent.name })}>{countdown(sent.endsAt)}</Dialog>
  );
}

export function InvitationOffer({ invitation }: { invitation: Invitation }) {
  const { event } = invitation;
  const { words, deck, level = 0, seconds, rated, classic } = event;
  const mode = useModes().find((each) => each.mode === event.mode);
  return (
    <>
      <p>
        {rich(
          classic ? 'invitation.settings-classic' : 'invitation.settings',
          { title: <b>{gameTitle(event)}</b>, deck: <bdi>{deck}</bdi> },
          // A game on a board has no set number of words.
          {
            words: mode?.hasClassic ? 0 : words,
            level,
            seconds,
            timed: mode?.timed ?? 'match',
            rated: String(rated),
          },
        )}
      </p>
      <div class="actions">
        <Button class="primary" run={() => model.invitations.respond(invitation, true)}>
          {t('action.accept')}
        </Button>
        <Button run={() => model.invitations.respond(invitation, false)}>{t('invitation.refuse')}</Button>
      </div>
    </>
  );
}

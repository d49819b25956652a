import { counted } from '../../base/text.js';
import { INVITATION_MS } from '../../protocol/messages.js';
import { Countdown } from '../parts/countdown.js';
import { Button } from '../parts/form.js';
import { Dialog } from '../parts/layout.js';
import { awaited, type Invitation, invitations, respond } from '../state/invitations.js';
import { complain } from '../state/notices.js';

export function InvitationDialogs() {
  const urgent = invitations.value.findLast(({ later }) => !later);
  if (urgent) {
    return (
      <Dialog
        key={urgent.invitation}
        title={`${urgent.from} challenges you!`}
        close={() => respond(urgent, false).catch(complain)}
      >
        <Countdown endsAt={urgent.endsAt} totalMs={INVITATION_MS} />
        <InvitationOffer invitation={urgent} />
      </Dialog>
    );
  }
  if (!awaited.value) return null;
  return (
    <Dialog title={`Waiting for ${awaited.value.name}…`}>
      <Countdown endsAt={awaited.value.endsAt} totalMs={INVITATION_MS} />
    </Dialog>
  );
}

export function InvitationOffer({ invitation }: { invitation: Invitation }) {
  const { words, deck, level, seconds, rated } = invitation;
  return (
    <>
      <p>
        {counted(words, 'word')} of <bdi>{deck}</bdi>
        {level && `, level ${level},`} in {seconds} s{rated ? '.' : ', unrated.'}
      </p>
      <div class="actions">
        <Button class="primary" run={() => respond(invitation, true)}>
          Accept
        </Button>
        <Button run={() => respond(invitation, false)}>Refuse</Button>
      </div>
    </>
  );
}

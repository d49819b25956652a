import { counted } from '../../base/text.js';
import { INVITATION_MS } from '../../protocol/messages.js';
import { Countdown } from '../parts/countdown.js';
import { Button } from '../parts/form.js';
import { Dialog } from '../parts/layout.js';
import { titleOf, useModes } from '../parts/modes.js';
import {
  awaited,
  type Invitation,
  invitations,
  isSeeking,
  respond,
  stopSeeking,
} from '../state/invitations.js';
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
  if (isSeeking.value) {
    return (
      <Dialog key="seeking" title="Looking for a player…" close={() => stopSeeking().catch(complain)}>
        <p>You will play the next one who asks for the same game.</p>
        <Button run={stopSeeking}>Stop looking</Button>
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
  const { words, deck, level, seconds, rated, classic } = invitation;
  const modes = useModes();
  const mode = modes.find((each) => each.mode === invitation.mode);
  return (
    <>
      <p>
        <b>{titleOf(modes, invitation)}</b>:{' '}
        {!classic && (
          <>
            {mode?.hasClassic ? 'words' : counted(words, 'word')} of <bdi>{deck}</bdi>
            {level && `, level ${level}`},{' '}
          </>
        )}
        {seconds} s{mode?.timed === 'turn' && ' a turn'}
        {rated ? '.' : ', unrated.'}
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

import { useState } from 'preact/hooks';
import { type Invitation, type MissedInvitation, mayBePlayedLater } from '../../client/model/invitations.js';
import { INVITATION_MS } from '../../protocol/messages.js';
import { Countdown } from '../parts/countdown.js';
import { Button } from '../parts/form.js';
import { useModel } from '../parts/hooks.js';
import { useInView } from '../parts/in-view.js';
import { Card, Dialog } from '../parts/layout.js';
import { useModes } from '../parts/modes.js';
import { LimitedNote } from '../parts/rating.js';
import { headline } from '../state/alerts.js';
import { model } from '../state/connection.js';
import { showError } from '../state/toasts.js';
import { deckTitle, gameTitle, rich, t } from '../text.js';

/** What goes with any screen: an invitation, a challenge or search under way, or the note of a missed one. */
export function InvitationDialogs() {
  const { invitations, room, match, isPlaying } = useModel(model);
  const { urgent, isSearching, sent } = invitations;
  if (isPlaying) return null;
  const countdown = (endsAt: number) => (
    <Countdown left={() => endsAt - performance.now()} totalMs={INVITATION_MS} />
  );
  // A dialog would take the keyboard from a quiz, whose clock runs on.
  if (urgent && room.quiz) {
    return (
      <div key={urgent} class="aside" role="alert">
        <Card title={headline(urgent)}>
          <InvitationOffer invitation={urgent} />
        </Card>
      </div>
    );
  }
  if (urgent) {
    return (
      <Dialog
        key={urgent}
        title={headline(urgent)}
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
  if (sent) {
    const cancel = () => invitations.cancel().catch(showError);
    return (
      <Dialog key="sent" title={t('invitation.waiting', { name: sent.name })} close={cancel}>
        {countdown(sent.endsAt)}
        <Button run={cancel}>{t('invitation.take-back')}</Button>
      </Dialog>
    );
  }
  const missed = invitations.missed.at(-1);
  return missed && !match && !room.quiz ? <MissedNote missed={missed} /> : null;
}

function MissedNote({ missed }: { missed: MissedInvitation }) {
  const { invitations } = model;
  const note = useInView<HTMLDivElement>(missed);
  return (
    <div ref={note} class="aside missed" role="status">
      <Card title={t('invitation.missed', { name: missed.from })}>
        <div class="actions">
          <Button class="primary small" run={() => invitations.challengeBack(missed, false)}>
            {t('invitation.back-now')}
          </Button>
          {mayBePlayedLater(missed) && (
            <Button class="small" run={() => invitations.challengeBack(missed, true)}>
              {t('invitation.back-later')}
            </Button>
          )}
          <Button class="plain small" run={() => invitations.dismissMissed(missed)}>
            {t('invitation.dismiss')}
          </Button>
        </div>
      </Card>
    </div>
  );
}

/** In the header: how many challenges for later wait. It opens the oldest, unless a match is being played. */
export function WaitingChallenges() {
  const { invitations, isPlaying } = useModel(model);
  const { waiting, urgent } = invitations;
  const [opened, open] = useState<Invitation>();
  if (waiting.length === 0) return null;
  const count = t('invitation.count', { count: waiting.length });
  if (isPlaying) return <span class="tag waiting">{count}</span>;
  const close = () => open(undefined);
  return (
    <>
      <Button class="accent small waiting" run={() => open(waiting[0])}>
        {count}
      </Button>
      {opened && waiting.includes(opened) && !urgent && (
        <Dialog title={headline(opened)} close={close}>
          <InvitationOffer invitation={opened} />
          <Button class="plain" run={close}>
            {t('invitation.not-now')}
          </Button>
        </Dialog>
      )}
    </>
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
          { title: <b>{gameTitle(event)}</b>, deck: <bdi>{deckTitle(deck)}</bdi> },
          // A game on a board has no set number of words.
          {
            words: mode?.hasClassic ? 0 : words,
            level,
            strict: String(event.strict),
            seconds,
            timed: mode?.timed ?? 'match',
            rated: String(rated),
          },
        )}
      </p>
      {event.limited && <LimitedNote />}
      <div class="actions">
        <Button class="primary" run={() => model.invitations.respond(invitation, true)}>
          {t('action.accept')}
        </Button>
        <Button run={() => model.invitations.respond(invitation, false)}>{t('invitation.refuse')}</Button>
      </div>
    </>
  );
}

import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { MatchModel } from '../../client/model/match.js';
import type { Reply } from '../../protocol/messages.js';
import { Button, CopyButton } from '../parts/form.js';
import { useLoaded, useModel } from '../parts/hooks.js';
import { useInView, useScrollReset, useVisibleArea } from '../parts/in-view.js';
import { Title } from '../parts/layout.js';
import { PauseButton } from '../parts/pause.js';
import { model } from '../state/connection.js';
import { forGuests } from '../state/links.js';
import { leaveMatch } from '../state/match.js';
import { gameTitle, rich, t } from '../text.js';
import { DuelView } from './duel.js';

/** The match that is being played or watched. */
export function MatchScreen({ match }: { match: MatchModel }) {
  const { hasBoard, role } = useModel(match);
  const {
    room: { games },
    invitations,
  } = useModel(model);
  const waiting = invitations.waiting.length;
  const [shared, setShared] = useState<Reply<'share'>>();
  const room = games?.match === match.id ? games : undefined;
  return (
    <MatchView match={match}>
      <div class="actions">
        {role === 'spectator' ? (
          <>
            <span class="tag">{t('match.watching')}</span>
            <Button class="plain" run={leaveMatch}>
              {t('match.stop-watching')}
            </Button>
          </>
        ) : (
          <>
            {match.mayPause && <PauseButton match={match} />}
            <Button
              class="small"
              keepsFocus
              run={async () => setShared(shared ? undefined : await match.share())}
            >
              {t('action.share')}
            </Button>
            <Button class="plain" run={() => confirm(t('match.confirm-resign')) && leaveMatch()}>
              {t('match.resign')}
            </Button>
            {waiting > 0 && <span class="tag waiting">{t('invitation.count', { count: waiting })}</span>}
            {!hasBoard && <span class="soft">{t('duel.scoring')}</span>}
          </>
        )}
        {room?.isHost && (
          <Button class="plain" run={() => confirm(t('room.confirm-end-game')) && model.room.run('end')}>
            {t('room.end-game')}
          </Button>
        )}
        {room && <span class="tag">{t('room.title', { code: room.code })}</span>}
      </div>
      {shared && <WatchLink code={shared.code} link={forGuests(shared.link)} />}
    </MatchView>
  );
}

/** A match of any mode, above the controls that are its children. */
export function MatchView({ match, children }: { match: MatchModel; children: ComponentChildren }) {
  const { started, hasBoard, role } = useModel(match);
  const title = gameTitle(started);
  useVisibleArea();
  useScrollReset();
  return (
    <div class={hasBoard ? 'arena' : 'stage'}>
      <Title class="unseen">{role === 'replay' ? t('replay.title', { title }) : title}</Title>
      {hasBoard ? (
        <BoardView match={match}>{children}</BoardView>
      ) : (
        <>
          <DuelView match={match} />
          {children}
        </>
      )}
    </div>
  );
}

/** A duel needs neither the games' code nor the board's screen, so both are loaded only now. */
function BoardView({ match, children }: { match: MatchModel; children: ComponentChildren }) {
  const { mode, mirror, hasFailedToLoad } = useModel(match);
  const [screen] = useLoaded(() => import('./board.js').catch(() => null));
  const { sight } = mirror;
  if (screen && mode.board && sight)
    return (
      <screen.Board match={match} board={mode.board} view={sight}>
        {children}
      </screen.Board>
    );
  return (
    <>
      <p class="centred" role="status">
        {t(hasFailedToLoad || screen === null ? 'app.load-failed' : 'board.loading')}
      </p>
      {children}
    </>
  );
}

function WatchLink({ code, link }: Reply<'share'>) {
  const line = useInView<HTMLParagraphElement>();
  return (
    <p ref={line} class="actions shared" role="status">
      <span>{rich('match.shared', { link: <b class="link">{link}</b>, code: <b>{code}</b> })}</span>
      <CopyButton text={link} done={t('match.copied')}>
        {t('match.copy-link')}
      </CopyButton>
    </p>
  );
}

import { Button } from '../parts/form.js';
import { useLoaded, useModel } from '../parts/hooks.js';
import { LanguageChoice } from '../parts/language-choice.js';
import { Tiles, Title } from '../parts/layout.js';
import { logOut } from '../state/account.js';
import { comeOnline, hasSavedLogin, me, model, status } from '../state/connection.js';
import { linkedId } from '../state/links.js';
import { replay } from '../state/match.js';
import { savedToken } from '../state/saved-login.js';
import { toasts } from '../state/toasts.js';
import { rich, t } from '../text.js';
import { LegalLinks, linkedLegalScreen } from './legal.js';
import { MatchScreen } from './match.js';
import { ReplayScreen } from './replay.js';
import { ReportScreen, StoredReport } from './report.js';
import { GameRoomPlayer, QuizPlayer } from './room-player.js';
import { Welcome } from './welcome.js';
import '../state/notices.js';

type AccountScreens = Awaited<ReturnType<typeof loadAccountScreens>>;

async function loadAccountScreens() {
  const [screens, { WaitingChallenges }] = await Promise.all([
    import('./for-accounts.js'),
    import('./invitations.js'),
  ]);
  return { ...screens, WaitingChallenges };
}

export function App() {
  useModel(model);
  const hasAccount = me.value?.isGuest === false;
  // A guest never needs these screens, which keeps the first download small.
  const [screens] = useLoaded(
    async () => (hasAccount ? loadAccountScreens().catch(() => 'failed' as const) : undefined),
    [hasAccount],
  );
  const account = hasAccount && screens !== 'failed' ? screens : undefined;
  const current = screens === 'failed' ? <Title>{t('app.load-failed')}</Title> : currentScreen(account);
  const isProjected =
    account && (current?.type === account.QuizHost || current?.type === account.GameRoomHost);
  return (
    <>
      <header class={isProjected ? 'projected' : current ? 'busy' : undefined}>
        <span class="logo">{rich('app.logo', { tiles: <Tiles text={t('app.logo-tiles')} /> })}</span>
        {!hasAccount && <LanguageChoice />}
        {account && <account.WaitingChallenges />}
        {account && !current && <account.TabLinks />}
      </header>
      <main class={isProjected ? 'projected' : account && !current ? 'with-tabs' : undefined}>
        {current ?? linkedLegalScreen() ?? (account ? <account.OpenTab /> : <Welcome />)}
        {!current && (
          <footer>
            <LegalLinks />
            {hasAccount && <LanguageChoice />}
          </footer>
        )}
        {account && <account.InvitationDialogs />}
        <div class="toasts" aria-live="polite">
          {status.value === 'down' && <p>{t('app.reconnecting')}</p>}
          {toasts.value.map((toast) => (
            <p key={toast}>{toast.text}</p>
          ))}
        </div>
      </main>
    </>
  );
}

/** For the screens from which the Account tab cannot be reached. */
function LogOut() {
  return savedToken() && !me.value?.isGuest ? <Button run={logOut}>{t('account.log-out')}</Button> : null;
}

/** The screen that takes the place of the tabs, if any does, the most urgent first. */
function currentScreen(account: AccountScreens | undefined) {
  if (status.value === 'replaced') {
    return (
      <div class="stage centred">
        <Title>{t('app.replaced')}</Title>
        <Button class="primary" run={comeOnline}>
          {t('app.take-over')}
        </Button>
        <LogOut />
      </div>
    );
  }
  const { match, room, notices } = model;
  const { quiz, games } = room;
  const connecting = <Title class="unseen">{t('app.connecting')}</Title>;
  if (!me.value && status.value === 'down' && hasSavedLogin()) {
    return (
      <div class="stage centred">
        <Title>{t('app.connecting')}</Title>
        <LogOut />
      </div>
    );
  }
  if (!me.value) return status.value === 'starting' ? connecting : undefined;
  if (match) return <MatchScreen key={match} match={match} />;
  if (replay.value) return <ReplayScreen replay={replay.value} />;
  if (!me.value.isGuest && !account) return connecting;

  const linked = quiz && quiz.phase !== 'ended' ? undefined : linkedId('report');
  const notice = linked ? notices.reportOf(linked) : notices.reports[0];
  if (linked && !notice) return <StoredReport key={linked} id={linked} />;
  if (!linked && quiz?.you) return <QuizPlayer quiz={quiz} you={quiz.you} />;
  if (!linked && quiz?.host && account) return <account.QuizHost quiz={quiz} host={quiz.host} />;
  if (notice) return <ReportScreen notice={notice} />;
  if (games)
    return games.isHost && account ? <account.GameRoomHost room={games} /> : <GameRoomPlayer room={games} />;
  const results = linkedId('results');
  return account && results ? <account.StoredResults key={results} code={results} /> : undefined;
}

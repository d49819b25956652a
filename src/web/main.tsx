import { render } from 'preact';
import { App } from './screens/app.js';
import './state/arrival.js';
import { followCard } from './state/card-login.js';
import { comeOnline, followOtherTabs } from './state/connection.js';
import { loadLanguage } from './state/language.js';
import { followRoomLink } from './state/room.js';
import { dialAhead, isTabStale, revokeEndedTokens } from './state/saved-login.js';
import { tabStorage } from './state/storage.js';

// A closed tab can be opened again with all that it held, after its user has logged out.
if (isTabStale()) tabStorage.clear();

async function start(): Promise<void> {
  dialAhead();
  // The link is idle while the first screen is drawn. Later, the font would hold up the first word.
  document.fonts.load(`1em ${getComputedStyle(document.body).fontFamily}`).catch(() => {});
  // Browsers gained `isWellFormed` after all the rest that is filled in.
  await Promise.all([loadLanguage(), 'isWellFormed' in String.prototype || import('./polyfills.js')]);
  document.querySelector('.too-old')?.remove();
  revokeEndedTokens();
  addEventListener('storage', ({ key }) => (key ?? 'token') === 'token' && followOtherTabs());
  // A page that Back brings out of the browser's cache has missed those events.
  addEventListener('pageshow', ({ persisted }) => persisted && followOtherTabs());
  followCard().then(followRoomLink).finally(comeOnline);
  render(<App />, document.body);
}

// This came with Safari 15. Without it, base.css leaves the sentence for old browsers in view.
if (CSS.supports('aspect-ratio', '1')) start();

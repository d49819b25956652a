import { logOut } from './account.js';
import { isSecure, me, request } from './connection.js';
import { replaceHash } from './links.js';
import { saveToken } from './saved-login.js';
import { showError } from './toasts.js';

const cardInAddress = () => /^#card=(.+)/.exec(location.hash)?.[1];

// A card's secret leaves the address bar and this tab's history before anything else happens.
const card = cardInAddress();
if (card) replaceHash('');
// A card that is opened in a tab which shows the page already starts it anew.
addEventListener('hashchange', () => cardInAddress() && location.reload());

/** At the start. A card takes the place of whoever was logged in on this browser. */
export async function followCard(): Promise<void> {
  if (!card) return;
  if (!isSecure) return location.replace(`https://${location.host}/#card=${card}`);
  logOut();
  await request('cardLogin', { card }).then(({ name, token }) => {
    saveToken(token);
    me.value = { name, isGuest: false };
  }, showError);
}

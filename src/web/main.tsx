import { render } from 'preact';
import { App } from './screens/app.js';
import { followCard } from './state/card-login.js';
import { comeOnline } from './state/connection.js';
import { loadLanguage } from './state/language.js';
import { followRoomLink } from './state/room.js';

loadLanguage().then(() => {
  followCard().then(followRoomLink).finally(comeOnline);
  render(<App />, document.body);
});

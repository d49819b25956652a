import { render } from 'preact';
import { App } from './screens/app.js';
import { comeOnline } from './state/connection.js';
import { followRoomLink } from './state/room.js';

followRoomLink().finally(comeOnline);
render(<App />, document.body);

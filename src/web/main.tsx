import { render } from 'preact';
import { App } from './screens/app.js';
import { comeOnline } from './state/connection.js';

render(<App />, document.body);
comeOnline();

// A line a mode, under the name that `--mode` takes.
export { connect4 } from './connect4/mode.js';
export { duel } from './duel/mode.js';
export { snake } from './snake/mode.js';
export { tanks } from './tanks/mode.js';

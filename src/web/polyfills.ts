// What Safari 15 lacks of the things that the page and its libraries use. Only a browser that needs it loads this.

import 'core-js/modules/es.array.at.js';
import 'core-js/modules/es.array.find-last.js';
import 'core-js/modules/es.array.find-last-index.js';
import 'core-js/modules/es.array.to-reversed.js';
import 'core-js/modules/es.array.to-sorted.js';
import 'core-js/modules/es.array.to-spliced.js';
import 'core-js/modules/es.array.with.js';
import 'core-js/modules/es.object.has-own.js';
import 'core-js/modules/es.string.at-alternative.js';
import 'core-js/modules/es.string.is-well-formed.js';
import 'core-js/modules/es.string.to-well-formed.js';
import 'core-js/modules/es.typed-array.at.js';
import imported from 'dialog-polyfill';

// The package's types describe its CommonJS file, and the page bundles its module.
const dialogs = imported as unknown as typeof imported.default;

if (!('showModal' in document.createElement('dialog'))) {
  Object.assign(HTMLElement.prototype, {
    showModal(this: HTMLDialogElement) {
      // The polyfill takes only an element that has no `showModal`, and gives it one.
      Object.assign(this, { showModal: undefined });
      dialogs.registerDialog(this);
      this.showModal();
    },
  });
}

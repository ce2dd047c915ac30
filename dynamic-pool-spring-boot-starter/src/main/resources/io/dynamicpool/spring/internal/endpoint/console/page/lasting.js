// How the source's document has to change for some values to outlive a restart.

import {h} from './dom.js';
import {copyable, copyButton} from './parts.js';
import {t} from './words.js';

function change({line, column, before, after}) {
  const place = t(column ? 'lineAndColumn' : 'line', {line, column: column + 1});
  return before
    ? [h('p.muted', t('replaceAt', {place})), h('pre.old', {tabindex: 0}, before), h('p.muted', t('replaceWith')), copyable(after)]
    : [h('p.muted', t(column == null ? 'addBelow' : 'insertAt', {place})), copyable(after)];
}

export function lastingSteps({keys, changes, document}, source) {
  if (!changes) return [h('p', t(source ? 'setInSource' : 'setInApplication')), copyable(keys)];
  if (changes.length === 0) return h('p', t('lastsAlready'));
  return [
    h('p', t(document ? 'pasteDocument' : 'changeLines', {source: source.description})),
    document && h('div', copyButton(document, t('copyDocument'))),
    changes.map(change),
  ];
}

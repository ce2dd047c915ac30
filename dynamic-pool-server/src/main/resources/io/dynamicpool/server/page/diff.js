// Texts compared and merged line by line.

import {h} from '../console/dom.js';
import {t} from '../console/words.js';

const CONTEXT = 3;
const MOST_EDITS = 2000;
const MOST_ROWS = 3000;

const linesOf = text => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Runs of lines that are added, removed or kept. Texts that differ too much count as replaced whole. */
function compare(before, after) {
  const [old, next] = [linesOf(before), linesOf(after)];
  return Diff.diffArrays(old, next, {maxEditLength: MOST_EDITS}) ?? [{removed: true, value: old}, {added: true, value: next}];
}

function rowsOf(before, after) {
  let [old, next] = [0, 0];
  return compare(before, after).flatMap(({added, removed, value}) => value.map(line => ({
    sign: added ? '+' : removed ? '−' : '', old: added ? '' : ++old, next: removed ? '' : ++next, line: line.replace(/\r?\n$/, ''),
  })));
}

/** The changed lines, with a few around each. */
export function diffView(before, after) {
  const rows = rowsOf(before, after);
  const isNearChange = rows.map((_, i) => rows.slice(Math.max(0, i - CONTEXT), i + CONTEXT + 1).some(({sign}) => sign));
  if (!isNearChange.includes(true)) return h('p.muted', t('sameText'));
  const shown = rows.flatMap((row, i) => isNearChange[i] ? [row] : i === 0 || isNearChange[i - 1] ? [null] : []);
  return h('div.diff', {tabindex: 0, role: 'group', 'aria-label': t('diff')},
    shown.slice(0, MOST_ROWS).map(row => row
      ? h(row.sign === '+' ? 'ins' : row.sign ? 'del' : 'div', h('i', row.old), h('i', row.next), h('i', row.sign), h('span', row.line))
      : h('div.gap', '⋯')),
    shown.length > MOST_ROWS && h('div.gap', t('andMore', {count: shown.length - MOST_ROWS})));
}

/** The server's sentences on what a text changes, and the lines. */
export const changesView = ({previousText, text, changes}) => [
  changes.length > 0 && h('ul.sentences', changes.map(sentence => h('li', sentence))),
  diffView(previousText, text),
];

/** Each edit replaces the base's lines from start up to end. */
function editsOf(base, text) {
  const edits = [];
  let at = 0;
  for (const {added, removed, value} of compare(base, text)) {
    if ((added || removed) && edits.at(-1)?.end !== at) edits.push({start: at, end: at, lines: []});
    if (!added) at += value.length;
    if (added) edits.at(-1).lines = edits.at(-1).lines.concat(value);
    if (removed) edits.at(-1).end = at;
  }
  return edits;
}

/** Both sides' edits of the base in one text. Where they touch the same lines, mine are kept, which is a conflict. */
export function merge(base, mine, theirs) {
  const ended = text => text.replace(/[^\n]$/, '$&\n');
  const [own, others] = [mine, theirs].map(text => editsOf(ended(base), ended(text)));
  const overlap = (a, b) => a.start === b.start || a.start < b.end && b.start < a.end;
  const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  const taken = others.filter(other => !own.some(edit => overlap(edit, other)));
  const lines = linesOf(ended(base));
  [...own, ...taken].sort((a, b) => b.start - a.start).forEach(edit => lines.splice(edit.start, edit.end - edit.start, edit.lines.join('')));
  return {text: lines.join(''), hasConflict: others.some(other => !taken.includes(other) && !own.some(edit => isSame(edit, other)))};
}

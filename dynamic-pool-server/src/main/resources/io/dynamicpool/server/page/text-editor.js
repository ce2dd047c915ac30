// The document as text, with line numbers and each fault on its line.

import {h, redraw} from '../console/dom.js';
import {t} from '../console/words.js';

const LEAST_ROWS = 16;

const linesIn = text => text.split(/\r?\n/);

/** Each fault has a text and a line, which is 0 if it has no place. Without a way to type, the text is read-only. */
export function textEditor(text, faults = [], type) {
  const lines = linesIn(text);
  const placed = Map.groupBy(faults.filter(({line}) => line > 0 && line <= lines.length), ({line}) => line);
  const oninput = ({target}) => {
    type(target.value);
    redraw();
  };
  return h('div.editor', {'data-key': 'editor'},
    h('pre.gutter', {'aria-hidden': 'true'}, lines.map((_, i) => i + 1).join('\n')),
    h('div.faulty-lines', {'aria-hidden': 'true'}, [...placed].map(([line, [{text: fault}]]) =>
      h('div', {'data-line': line, style: `--line: ${line - 1}; --length: ${lines[line - 1].length}`}, fault))),
    h('textarea', {
      id: 'text',
      'aria-label': t('page.document'),
      'aria-invalid': faults.length > 0 && 'true',
      value: lines.join('\n'),
      rows: Math.max(LEAST_ROWS, lines.length + 1),
      wrap: 'off',
      spellcheck: 'false',
      autocapitalize: 'off',
      readonly: !type,
      oninput,
    }));
}

export function goToLine(line) {
  const area = document.getElementById('text');
  const start = linesIn(area.value).slice(0, line - 1).reduce((sum, {length}) => sum + length + 1, 0);
  area.focus({preventScroll: true});
  area.setSelectionRange(start, start);
  document.querySelector(`[data-line="${line}"]`)?.scrollIntoView({block: 'center'});
}

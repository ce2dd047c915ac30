// Pieces that more than one of the server's pages uses.

import {h, refetch} from '../console/dom.js';
import {clock} from '../console/format.js';
import {cell, heading} from '../console/parts.js';
import {t} from '../console/words.js';

export const title = (text, ...more) => h('div.title', h('h1', {tabindex: -1}, text), more);

export const plainCard = (key, ...body) => h('section.card', {'data-key': key, id: key}, body);

export const time = value => h('time', {datetime: value}, clock(value));

export const revisionName = number => t('revisionNumber', {number});

/** Each column is a phrase's name, or null for one of buttons, and a function that gives an item's cell. */
export const table = (items, keyOf, columns) => h('div.scroll', {'data-key': 'table'}, h('table.records',
  h('thead', h('tr', columns.map(([name]) => name ? heading(name) : h('td')))),
  h('tbody', items.map(item => h('tr', {'data-key': `row ${keyOf(item)}`},
    columns.map(([name, show], i) => i === 0 ? h('th', {scope: 'row'}, show(item))
      : name ? cell(name, '', show(item)) : h('td.row-actions', [show(item)])))))));

const PAGE = 100;

/** The place in a list that the server gives a hundred at a time, newest first. */
export class Pager {
  cursors = [];

  query = () => ({before: this.cursors.at(-1)});

  view(items, cursorOf) {
    const move = cursors => () => {
      this.cursors = cursors;
      refetch();
    };
    return (this.cursors.length > 0 || items.length === PAGE) && h('footer',
      this.cursors.length > 0 && h('button', {onclick: move(this.cursors.slice(0, -1))}, t('newer')),
      items.length === PAGE && h('button', {onclick: move([...new Set([...this.cursors, cursorOf(items.at(-1))])])}, t('older')));
  }
}

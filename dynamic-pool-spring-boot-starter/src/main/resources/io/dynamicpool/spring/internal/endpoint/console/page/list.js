import {h, redraw} from './dom.js';
import {empty, segments} from './parts.js';
import {t} from './words.js';

export const PAGE = 50;
const WORDS = {search: 'search', noMatch: 'noMatch', noMatchInFilter: 'noMatchInFilter'};
const collator = new Intl.Collator('en', {numeric: true});

/** A table of many rows with a search and filters, of which the first rows are drawn. A page has at most one. */
export class List {
  search = '';
  filter = 'all';
  shown = PAGE;

  /** Each row's data-key is its item's id. Items are sorted by rank and then by name, and Enter opens the first. */
  constructor({filters, textOf, rank, table, hashOf, nameOf = item => item.id, words = WORDS}) {
    Object.assign(this, {filters, textOf, rank, table, hashOf, nameOf, words});
  }

  drawnRows = () => [...document.getElementById('search')?.closest('section').querySelectorAll('tbody tr') ?? []];

  linkTo = id => this.drawnRows().find(row => row.dataset.key === id)?.querySelector('a');

  change(state) {
    Object.assign(this, state);
    redraw();
  }

  view(items) {
    const {nameOf, rank} = this;
    const search = this.search.trim().toLowerCase();
    const words = search.split(/\s+/);
    const isExact = item => (nameOf(item) === this.search.trim()) + (nameOf(item).toLowerCase() === search);
    const found = items.filter(item => words.every(word => this.textOf(item).toLowerCase().includes(word)));
    const matches = found.filter(this.filters[this.filter])
      .sort((a, b) => isExact(b) - isExact(a) || rank(a) - rank(b) || collator.compare(nameOf(a), nameOf(b)));
    const filters = Object.entries(this.filters)
      .map(([name, test]) => [name, t(`filter.${name}`), h('span.count', items.filter(test).length)]);
    const showMore = () => {
      const firstNew = matches[this.shown].id;
      this.change({shown: this.shown + 2 * PAGE});
      this.linkTo(firstNew)?.focus();
    };
    return [
      h('header', this.searchField(matches[0]), segments(filters, this.filter, filter => this.filter = filter)),
      matches.length ? this.table(matches.slice(0, this.shown)) : this.noMatch(found),
      matches.length > this.shown && h('footer', h('button', {onclick: showMore},
        t('showMore', {count: matches.length - this.shown}))),
    ];
  }

  searchField(first) {
    return h('label.search',
      h('input', {
        id: 'search',
        type: 'search',
        placeholder: t(this.words.search),
        'aria-label': t(this.words.search),
        autocomplete: 'off',
        value: this.search,
        oninput: event => this.change({search: event.target.value, shown: PAGE}),
        onkeydown: event => {
          if (event.key === 'Enter' && !event.isComposing && first && this.hashOf) location.hash = this.hashOf(first);
        },
      }),
      h('kbd', {'aria-hidden': 'true'}, '/'));
  }

  noMatch(found) {
    const showUnfiltered = () => {
      this.change({filter: 'all'});
      document.getElementById('search').focus();
    };
    return this.filter === 'all' ? empty(t(this.words.noMatch))
      : empty(t(this.words.noMatchInFilter, {filter: t(`filter.${this.filter}`)}),
        found.length > 0 && h('button', {onclick: showUnfiltered}, t('showUnfiltered', {count: found.length})));
  }
}

import {readGroupWorkers} from './api.js';
import {h, redraw} from './dom.js';
import {ABSENT, count} from './format.js';
import {banner, card, heading} from './parts.js';
import {t} from './words.js';
import {Workers} from './workers.js';

const FIRST_ROWS = 10;

/** A banner for each alarm of the threads, as their table is below all pools. */
export const threadBanners = threads => threads?.firing.map(({summary, details}, i) =>
  banner(`thread-growth ${i}`, 'warn', t('alarm.thread-growth'), h('p', summary), details.map(line => h('p', line))));

/** The threads that belong to no listed pool, by name. Growing groups come first, and then the largest. */
export class ThreadGroups {
  showsAll = false;
  /** The stacks of the one group that is open. */
  workers = null;

  view(threads) {
    if (!threads) return null;
    const groups = [...threads.groups].sort((a, b) => b.growing - a.growing || b.threads - a.threads);
    const shown = groups.filter((group, i) => this.showsAll || i < FIRST_ROWS || group.name === this.workers?.id);
    const showAll = () => {
      this.showsAll = true;
      redraw();
    };
    return card('threads', t('otherThreads'), null,
      h('div.body', h('p.muted', t('otherThreadsHint'), ' ', h('code', 'registry.adopt(id, executor)'))),
      h('div.scroll', h('table.threads',
        h('thead', h('tr', heading('threadName'),
          ['chart.threads', 'busyThreads', 'cpuOfCore'].map(name => heading(name, 'number')), h('td'))),
        h('tbody', shown.map(group => this.rows(group))))),
      shown.length < groups.length
        && h('footer', h('button', {onclick: showAll}, t('showMore', {count: groups.length - shown.length}))));
  }

  rows({name, threads, pools, busy, estimated, cpu, growing}) {
    const isOpen = name === this.workers?.id;
    const toggle = () => {
      this.workers = isOpen ? null : new Workers(name, readGroupWorkers);
      this.workers?.take();
      redraw();
    };
    return [
      h('tr', {'data-key': `group ${name}`},
        h('th', {scope: 'row'}, h('code', name),
          pools > 1 && h('span.tag', t('poolCount', {count: count(pools)})),
          growing && h('span.tag.warn', t('growing'))),
        h('td.number', count(threads)),
        h('td.number', {title: estimated && t('busyEstimate')}, estimated && '≈ ', count(busy)),
        h('td.number', cpu == null ? ABSENT : `${(100 * cpu).toFixed(1)}%`),
        h('td.number', h('button.small', {onclick: toggle, 'aria-expanded': String(isOpen)}, t(isOpen ? 'hideStacks' : 'showStacks')))),
      isOpen && h('tr', {'data-key': `stacks ${name}`}, h('td', {colspan: 5}, this.workers.body())),
    ];
  }
}

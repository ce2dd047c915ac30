import {isMissized, verdict} from './advice.js';
import {readOverview} from './api.js';
import {h, redraw} from './dom.js';
import {eventsOf, feed} from './events.js';
import {ABSENT, count, limit, millis, rate} from './format.js';
import {List, PAGE} from './list.js';
import {
  badges, cell, empty, heading, holdsConnections, isInTrouble, kindText, meter, perSecond, poolHash, statusPill, tile, TONES, troubleRank,
} from './parts.js';
import {language} from './preferences.js';
import {instanceProblems} from './problems.js';
import {threadBanners, ThreadGroups} from './threads.js';
import {t} from './words.js';

const FILTERS = {all: () => true, trouble: isInTrouble, missized: isMissized, overridden: pool => pool.overridden.length > 0};
const FIRST_POOL = `spring.dynamic.thread-pool.executors:
  - {thread-pool-id: orders, core-pool-size: 8, maximum-pool-size: 32}`;

/** All pools, those in trouble first. */
export class Overview {
  list = new List({
    filters: FILTERS,
    textOf: pool => `${pool.id} ${kindText(pool) || ''}`,
    rank: troubleRank,
    hashOf: pool => this.hashOf(pool),
    table: pools => table(pools, this),
  });
  threads = new ThreadGroups();

  read = readOverview;

  title = () => t('pools');

  hashOf = pool => poolHash(pool.id);

  badgesOf = badges;

  /** Notes the reader's place, by the row of the pool that is being opened. */
  close(id) {
    this.place = {id, top: this.list.linkTo(id)?.getBoundingClientRect().top, scrollY};
  }

  afterOpen() {
    const {id, top, scrollY = 0} = this.place ?? {};
    const link = top != null && this.list.linkTo(id);
    (link || document.querySelector('h1'))?.focus({preventScroll: true});
    if (link) scrollBy(0, link.getBoundingClientRect().top - top);
    else scrollTo(0, scrollY);
  }

  /** Brings the rows that come into view up to date. */
  onScroll() {
    if (this.list.shown === PAGE) return;
    this.scrollTimer ??= setTimeout(() => {
      this.scrollTimer = null;
      redraw();
    }, 150);
  }

  view(data) {
    return [
      h('div.title', h('h1', {tabindex: -1}, t('pools'))),
      threadBanners(data.threads),
      data.pools.length > 0 && totals(data.pools, instanceProblems(data).length > 0, sourceTile(data.source)),
      h('section.card', {'data-key': 'pools', id: 'pools'}, data.pools.length
        ? this.list.view(data.pools)
        : empty(t('noPools'), h('p', t('noPoolsHint')), h('pre', FIRST_POOL))),
      this.threads.view(data.threads),
      feed(eventsOf(data), true),
    ];
  }
}

export function totals(pools, hasBanner, lastTile) {
  const sum = read => pools.filter(pool => !holdsConnections(pool)).map(read)
    .reduce((total, value) => value == null ? total : (total ?? 0) + value, null);
  const troubled = pools.filter(isInTrouble);
  const names = some => some.slice(0, 5).map(pool => pool.id).join(', ');
  const missized = names(pools.filter(isMissized));
  const rejected = sum(pool => pool.recent.rejected);
  return h('div.tiles', {'data-key': 'tiles'},
    tile(t('inTrouble'), troubled.length, {
      unit: ` ${t('ofPools', {count: pools.length})}`,
      tone: troubled.some(pool => TONES[pool.status] === 'bad') ? 'bad' : troubled.length ? 'warn' : hasBanner ? '' : 'good',
      note: names(troubled) || (missized ? t('missized', {pools: missized}) : t(hasBanner ? 'seeBanners' : 'allWell')),
    }),
    tile(t('busyThreads'), count(sum(pool => pool.now.active)),
      {note: t('threadsAlive', {count: count(sum(pool => pool.now.poolSize))})}),
    tile(t('throughput'), rate(sum(pool => pool.recent.completed)),
      {unit: t('perSecond'), note: t('inAll', {count: count(sum(pool => pool.now.completed))})}),
    tile(t('rejected'), rate(rejected),
      {unit: t('perSecond'), tone: rejected ? 'bad' : '', note: t('inAll', {count: count(sum(pool => pool.now.rejected))})}),
    lastTile);
}

function sourceTile(source) {
  if (!source) return tile(t('source'), t('source.none'), {note: t('source.noneHint')});
  const tone = source.outage || source.document === 'REFUSED' ? 'bad' : source.document === 'APPLIED' ? '' : 'warn';
  return tile(t('source'), t(source.outage ? 'source.down' : `source.${source.document}`), {tone, note: source.description});
}

function table(pools, overview) {
  return h('div.scroll', h('table.pools',
    h('thead', h('tr', heading('pool'), heading('status'), heading('advice'), figureHeadings())),
    h('tbody', rows(pools, overview))));
}

/** To build and compare 500 rows would block the page. Past the first ones, a row far from view keeps its figures. */
function rows(pools, overview) {
  const drawn = overview.list.drawnRows();
  const drawnLooks = new Map(drawn.map(({dataset}) => [dataset.key, dataset.looks]));
  const isFar = i => i >= PAGE && drawn[i] && Math.abs(drawn[i].getBoundingClientRect().top - innerHeight / 2) > innerHeight;
  return pools.map((pool, i) => {
    const looks = `${language()} ${isInTrouble(pool) && pool.status}`;
    return isFar(i) && drawnLooks.get(pool.id) === looks ? h('tr', {'data-key': pool.id, 'data-own': true}) : row(pool, looks, overview);
  });
}

const share = (value, most) => value == null ? ABSENT
  : h('div.share', h('span', count(value), most != null && h('span.muted', ` / ${limit(most)}`)), meter(value, most));

function row(pool, looks, {hashOf, badgesOf}) {
  return h(`tr.${TONES[pool.status]}`, {'data-key': pool.id, 'data-looks': looks},
    h('th', {scope: 'row'}, h('a', {href: hashOf(pool)}, pool.id), badgesOf(pool)),
    h('td', statusPill(pool)),
    h('td', verdict(pool.advice)),
    figureCells(pool));
}

export const figureHeadings = () => [
  heading('busyThreads'), heading('queue'), ['throughput', 'waitP99', 'runP99', 'rejected'].map(name => heading(name, 'number')),
];

export function figureCells(pool) {
  const {now, recent} = pool;
  return [
    cell(holdsConnections(pool) ? 'connection.inUse' : 'busyThreads', '',
      share(now.active, now.maximumPoolSize), holdsConnections(pool) && h('small.muted', t('connection.inUse'))),
    cell('queue', '', now.queueCapacity === 0 && !now.queueSize ? h('span.muted', t('handOff')) : share(now.queueSize, now.queueCapacity)),
    cell('throughput', 'number', h('div.trend', sparkline(pool.trend), h('span', perSecond(recent.completed)))),
    cell('waitP99', 'number', millis(recent.waitP99)),
    cell('runP99', 'number', millis(recent.runP99)),
    cell('rejected', `number.${recent.rejected ? 'alert' : 'muted'}`, perSecond(recent.rejected)),
  ];
}

function sparkline(trend = []) {
  const values = trend.filter(value => value != null);
  if (values.length < 2) return null;
  const top = Math.max(...values) * 1.15 || 1;
  const line = values.map((value, i) => `${(i * 80 / (values.length - 1)).toFixed(1)} ${(23 - 22 * value / top).toFixed(1)}`);
  return h('svg', {viewBox: '0 0 80 24', 'aria-hidden': 'true'},
    h('path.area', {d: `M0 24L${line.join('L')}L80 24z`}),
    h('path.line', {d: `M${line.join('L')}`}));
}

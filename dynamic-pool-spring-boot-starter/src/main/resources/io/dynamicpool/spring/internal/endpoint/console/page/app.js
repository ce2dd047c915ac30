// The frame of the console: which page is open, fetching its data, and what every page shows.

import {Failure, readOverview} from './api.js';
import {cutOffBanner, instanceBanners} from './banners.js';
import {h, patch} from './dom.js';
import {applyPreferences, brand, polling, preferenceButtons} from './frame.js';
import {Overview} from './overview.js';
import {andOthers, empty} from './parts.js';
import {PoolPage} from './pool.js';
import {allProblems} from './problems.js';
import {t} from './words.js';

const overview = new Overview();
let page, data, failure;
/** The latest answer for any page, which says what instance this is and how its source is doing. */
let latest;

async function open(byReader) {
  const path = location.hash.match(/^#\/pools\/(.+)/)?.[1];
  const id = path && new URLSearchParams(`id=${path}`).get('id');
  page?.close(id);
  const opened = page = id ? new PoolPage(id) : overview;
  data = failure = null;
  draw();
  await fetchData();
  if (byReader && page === opened) page.afterOpen();
}

const fetchData = polling(async known => {
  const answer = known ?? await page.read().catch(error => error);
  // The page of a missing pool still has banners, which a 404 says nothing about.
  return [answer, isMissing(answer) ? await readOverview().catch(() => null) : answer];
}, ([answer, ofInstance]) => {
  failure = answer instanceof Failure ? answer : null;
  if (!failure) data = answer;
  if (!isCutOff()) latest = ofInstance;
  draw();
});

const isMissing = answer => answer?.status === 404 && answer.faults.length > 0;
const isGone = () => isMissing(failure);
const isCutOff = () => failure && !isGone();

function draw() {
  applyPreferences();
  document.title = [page.title(), latest?.instance.application, 'dynamic-pool'].filter(Boolean).join(' · ');
  const body = isGone() ? h('div.card', empty(t('noSuchPool', page), h('a', {href: '#/'}, t('backToPools'))))
    : data ? page.view(data) : !failure && h('div.empty', t('loading'));
  patch(document.getElementById('app'), [
    topBar(),
    h('main',
      h('div.banners', isCutOff() ? cutOffBanner(failure, data?.time) : latest && instanceBanners(latest)),
      h(`div.page.${isCutOff() ? 'stale' : ''}`, {'data-key': `page ${page.id ?? ''}`}, body)),
  ]);
  if (data) page.afterView?.(data);
}

function topBar() {
  const instance = latest?.instance;
  const [worst, ...others] = latest && !isCutOff() ? allProblems(latest) : [];
  const [connection, tone] = isCutOff() ? ['disconnected', 'bad']
    : latest || isGone() ? ['live', worst ? 'quiet' : 'good'] : ['loading', 'quiet'];
  return h('header.top', h('div',
    brand(),
    h('div.instance', instance && [
      h('strong', instance.application),
      h('span.muted', `${instance.host}:${instance.port}`),
      instance.profile !== 'default' && h('span.tag', instance.profile),
      !latest.writable && h('span.tag', t('readOnly')),
    ]),
    worst && h(`button.pill.${worst.tone}`, {'data-key': 'attention', id: 'attention', onclick: () => scrollTo(0, 0)},
      worst.text, andOthers(others.length)),
    h(`span.pill.${tone}`, {id: 'connection'}, t(connection)),
    preferenceButtons()));
}

addEventListener('hashchange', () => open(true));
addEventListener('scroll', () => page.onScroll?.());
addEventListener('redraw', draw);
addEventListener('refetch', ({detail}) => fetchData(detail && detail.pool.id === page.id ? detail : null));
open(false);

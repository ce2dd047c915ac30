// Pieces that more than one view uses.

import {h, redraw} from './dom.js';
import {ABSENT, isUnbounded, rate} from './format.js';
import {t} from './words.js';

/** The worst first. */
export const TONES = {unreadable: 'bad', stalled: 'bad', rejecting: 'bad', alarm: 'warn', ok: 'good', idle: 'quiet'};

/** Such a pool's sizes and figures count connections, and its queue is the threads that wait for one. */
export const holdsConnections = pool => pool.kind === 'connection';

export const isInTrouble = pool => ['bad', 'warn'].includes(TONES[pool.status]);

/** A pool that goes from idle to healthy keeps its place, so that rows do not move under the pointer. */
export const troubleRank = pool => isInTrouble(pool) ? Object.keys(TONES).indexOf(pool.status) : Infinity;

export const poolHash = id => `#/pools/${encodeURIComponent(id)}`;

export const statusText = pool => t(pool.status === 'alarm' ? `alarm.${pool.firing[0]}` : `status.${pool.status}`);

export const andOthers = count => count > 0 && ` +${count}`;

export const statusPill = pool => h(`span.pill.${TONES[pool.status]}`,
  {title: pool.firing.map(kind => t(`alarm.${kind}`)).join('\n') || null},
  statusText(pool), pool.status === 'alarm' && andOthers(pool.firing.length - 1));

/** The plain executor is the usual kind, and is not named. */
export const kindText = pool => pool.kind !== 'executor' && t(`kind.${pool.kind}`);

export const badges = pool => [
  kindText(pool) && h('span.tag', kindText(pool)),
  pool.growFirst && h('span.tag', t('growFirst')),
  pool.now.deadSchedules > 0 && h('span.tag.warn', t('deadCount', {count: pool.now.deadSchedules})),
  pool.advice?.tuned && h('span.tag', t('tuned')),
  pool.overridden.length > 0 && h('span.tag.override', {title: pool.overridden.join(', ')}, t('layer.override')),
  pool.orphaned && h('span.tag.warn', {title: t('orphanedHint')}, t('orphaned')),
  pool.found && h('span.tag', {title: t('foundHint')}, t('found')),
];

/** A bar for a figure's share of its limit; nothing if there is no such share. */
export function meter(value, most) {
  if (value == null || !most || isUnbounded(most)) return null;
  const share = Math.min(1, value / most);
  return h(`div.meter.${share >= 0.95 ? 'bad' : share >= 0.8 ? 'warn' : ''}`,
    h('div', {style: `width: ${value && Math.max(2, Math.round(share * 100))}%`}));
}

export const tile = (label, value, {unit, note, bar, tone = ''} = {}) => h(`div.card.tile.${tone}`,
  h('div.label', label),
  h('div.figure', value, unit && h('small', unit)),
  bar,
  h('div.note', note ?? ''));

export const perSecond = value => value == null ? ABSENT : [rate(value), h('span.muted', t('perSecond'))];

export const heading = (name, style = '') => h(`th.${style}`, {scope: 'col'}, t(name));

/** A phone shows no headings, but each cell's label. */
export const cell = (name, style, ...content) => h(`td.${style}`, {'data-label': t(name)}, content);

export const card = (key, title, actions, ...body) => h('section.card', {'data-key': key, id: key},
  h('header', h('h2', title), actions),
  body);

export const banner = (key, tone, title, ...body) => h(`div.banner.${tone}`, {'data-key': key, role: 'alert'},
  h('strong', title),
  body);

export const faultList = faults => h('ul.faults', faults.map(fault => h('li', fault)));

export const empty = (title, ...body) => h('div.empty', h('strong', title), body);

/** Buttons of which one is pressed. Each choice is [value, ...label]. */
export const segments = (choices, current, choose) => h('div.segments', {role: 'group'},
  choices.map(([value, ...label]) => h('button', {
    type: 'button',
    'aria-pressed': String(value === current),
    onclick: () => {
      choose(value);
      redraw();
    },
  }, label)));

let copied = null;

/** A page that is served over plain HTTP has no navigator.clipboard. */
function copyByCommand(text) {
  document.addEventListener('copy', event => {
    event.clipboardData.setData('text/plain', text);
    event.preventDefault();
  }, {once: true});
  document.execCommand('copy');
}

export const copyable = text => h('div.copyable', h('pre.new', {tabindex: 0}, text), copyButton(text, t('copy')));

export function copyButton(text, label) {
  async function copy() {
    await (navigator.clipboard?.writeText(text).catch(() => copyByCommand(text)) ?? copyByCommand(text));
    copied = text;
    redraw();
    setTimeout(() => {
      copied = null;
      redraw();
    }, 2000);
  }
  return h('button.small', {type: 'button', onclick: copy}, copied === text ? t('copied') : label);
}

// What stands above a page when the application, its source or its entries have a problem.

import {h} from './dom.js';
import {clock, failureText} from './format.js';
import {banner, faultList} from './parts.js';
import {t} from './words.js';

/** The time is that of the figures that are still shown, if any. */
export const cutOffBanner = (failure, time) => banner('cut-off', 'bad', failureText(failure),
  h('p', time ? t('stale', {time: clock(time)}) : t('retrying')));

export const instanceBanners = data => [data.source && sourceBanners(data.source), poolBanners(data)];

function sourceBanners({description: source, outage, since, document, lastRefusal, onLastGoodCopy}) {
  const copy = onLastGoodCopy && ` ${t('onCopy')}`;
  return [
    outage && banner('outage', 'warn', t('sourceDown'),
      h('p', t('sourceDownSince', {source, time: clock(since)}), copy), faultList([outage])),
    document === 'REFUSED' && banner('refused', 'bad', t('sourceRefused'),
      h('p', t('sourceRefusedAt', {source, time: clock(lastRefusal.time)}), copy), faultList(lastRefusal.faults)),
    document === 'MISSING' && banner('missing', 'warn', t('sourceMissing'), h('p', t('sourceMissingAt', {source}))),
  ];
}

/** An override differs from a restart too, but has a badge and a box of its own. */
function poolBanners({drift, nearMisses}) {
  const difference = key => t('driftKey', {...key, running: key.running || t('none'), afterRestart: key.afterRestart || t('none')});
  const describe = ({pool, cause, keys, dependents, topLevelKeys}) => {
    if (cause === 'top-level') return t('drift.top-level', {keys: topLevelKeys.join(', ')});
    if (dependents.length > 0) return `${pool}: ${t('driftStartFails', {beans: dependents.join(', ')})}`;
    return [`${pool}: ${t(`drift.${cause}`)}`, ...keys.map(difference)].join(' ');
  };
  const drifted = drift.filter(({cause}) => cause !== 'override').map(describe);
  return [
    drifted.length > 0 && banner('drift', 'warn', t('driftTitle'), faultList(drifted)),
    nearMisses.length > 0 && banner('near-miss', 'warn', t('nearMissTitle'), faultList(nearMisses.map(miss => t('nearMiss', miss)))),
  ];
}

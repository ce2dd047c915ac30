import {h} from '../console/dom.js';
import {ABSENT, count} from '../console/format.js';
import {List} from '../console/list.js';
import {empty, faultList} from '../console/parts.js';
import {t} from '../console/words.js';
import {read} from './api.js';
import {plainCard, revisionName, table, time, title} from './parts.js';
import {hashOf} from './routes.js';

export const INSTANCE_WORDS = {search: 'searchInstances', noMatch: 'noInstanceMatches', noMatchInFilter: 'noInstanceMatchesInFilter'};

const STATE_TONES = {live: 'good', gone: 'bad', stopped: 'quiet'};
const FILTERS = {
  all: () => true,
  refusing: ({state, refused}) => state === 'live' && refused.length > 0,
  gone: ({state}) => state === 'gone',
  behind: ({isBehind}) => isBehind,
  overriding: ({state, overrides}) => state === 'live' && overrides.length > 0,
};

const labelsOf = ({labels}) => Object.entries(labels).map(([key, value]) => `${key}=${value}`);

/** Those that need attention come first, in the order of the filters. */
function rank(instance) {
  const first = Object.values(FILTERS).slice(1).findIndex(test => test(instance));
  return first >= 0 ? first : instance.state === 'live' ? 8 : 9;
}

/** Who runs which revision, who refused it and why, and who has overrides. */
export class InstancesPage {
  list = new List({
    filters: FILTERS,
    words: INSTANCE_WORDS,
    nameOf: ({address}) => address,
    textOf: instance => [instance.address, instance.host, instance.profile, ...labelsOf(instance)].join(' '),
    rank,
    table: instances => this.table(instances),
  });

  constructor(name, {filter}) {
    this.name = name;
    if (Object.hasOwn(FILTERS, filter)) this.list.filter = filter;
  }

  title = () => t('page.instances');

  async read({application: {path, revision}}) {
    const instances = await read(`${path}/instances`);
    return instances.map(each => ({...each, isBehind: each.state === 'live' && revision > 0 && !(each.revision >= revision)}));
  }

  view(instances) {
    const byRevision = Map.groupBy(instances.filter(({state}) => state === 'live'), ({revision}) => revision ?? 0);
    return [
      title(this.title(), [...byRevision].sort(([a], [b]) => b - a).map(([revision, some]) => h(`span.pill.${some[0].isBehind ? 'warn' : 'good'}`,
        t('runBy', {revision: revision ? revisionName(revision) : t('noRevision'), count: count(some.length)})))),
      plainCard('instances', instances.length ? this.list.view(instances) : empty(t('noInstances'), h('p', t('noInstancesHint')))),
    ];
  }

  table(instances) {
    // The server keeps no report of an instance that is not live.
    const ifLive = show => instance => instance.state === 'live' ? show(instance) : h('span.muted', ABSENT);
    return table(instances, ({id}) => id, [
      ['instance', instance => [
        instance.address,
        h('div.pills', h('small.muted', instance.host),
          [...instance.profile === 'default' ? [] : [instance.profile], ...labelsOf(instance)].map(label => h('span.tag', label))),
      ]],
      ['status', ({state, lastSeen}) => [
        h(`span.pill.${STATE_TONES[state]}`, t(`instance.${state}`)),
        state !== 'live' && h('div', h('small.muted', t('lastSeen'), ' ', time(lastSeen))),
      ]],
      ['page.document', ifLive(instance => this.document(instance))],
      ['overrides', ifLive(instance => this.overrides(instance))],
      ['pools', ifLive(({pools, omittedPools}) => [
        count(pools), omittedPools > 0 && h('div', h('small.muted', t('omittedPools', {count: count(omittedPools)}))),
      ])],
      ['page.alarms', ifLive(({alarms}) => h(alarms ? 'span.alert' : 'span.muted', count(alarms)))],
    ]);
  }

  document({revision, hash, source, isBehind, onLastGoodCopy, outage, refused}) {
    return [
      h('div.pills', {title: source},
        revision ? h('a', {href: hashOf(this.name, 'revisions', {number: revision})}, revisionName(revision))
          : [h('span.muted', t('noRevision')), hash && h('code', hash)],
        refused.length > 0 ? h('span.pill.bad', t('filter.refusing')) : isBehind && h('span.pill.warn', t('filter.behind')),
        outage && h('span.pill.warn', t('alarm.source-down')),
        onLastGoodCopy && h('span.tag.warn', t('lastGoodCopy'))),
      !revision && source && h('small.muted', source),
      (outage || refused.length > 0) && faultList([...refused, ...outage ? [outage] : []]),
    ];
  }

  overrides({id: instance, overrides, onTrial}) {
    const pool = id => h('a.tag.override', {href: hashOf(this.name, 'instance-pool', {id, instance})}, id);
    return overrides.length === 0 && !onTrial ? h('span.muted', ABSENT)
      : h('div.pills', onTrial && h('span.tag.remote', t('onTrial')), overrides.map(pool));
  }
}

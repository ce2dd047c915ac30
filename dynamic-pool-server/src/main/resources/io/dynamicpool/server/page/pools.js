import {h} from '../console/dom.js';
import {count, millis, rate} from '../console/format.js';
import {Overview, totals} from '../console/overview.js';
import {badges, empty, tile} from '../console/parts.js';
import {t} from '../console/words.js';
import {read} from './api.js';
import {problemLinks} from './applications.js';
import {plainCard, revisionName, title} from './parts.js';
import {hashOf} from './routes.js';

/** The console's views take a list of what is overridden, where the server counts instances. */
export const asConsolePool = pool =>
  ({...pool, overridden: pool.overridden ? [t('problem.overriding', {count: count(pool.overridden)})] : []});

export function outlierText({address, figure, value, others}) {
  const show = figure.endsWith('P99') ? millis : value => rate(value) + t('perSecond');
  return t(`outlier.${figure}`, {address, value: show(value), others: show(others)});
}

/** An application's pools, each summed over its instances. */
export class PoolsPage extends Overview {
  constructor(name) {
    super();
    this.hashOf = ({id}) => hashOf(name, 'pool', {id});
  }

  read = async ({application}) => (await read(`${application.path}/pools`)).map(asConsolePool);

  badgesOf = pool => [
    badges(pool),
    pool.outlier && h('span.tag.warn', {title: outlierText(pool.outlier)}, t('standsOut', pool.outlier)),
  ];

  view(pools, {application}) {
    const {instances, revision, refusing} = application;
    const ofInstances = tile(t('liveInstances'), count(instances), {note: revision ? revisionName(revision) : t('noDocument')});
    return [
      title(this.title(), problemLinks(application)),
      pools.length > 0 && totals(pools, refusing > 0, ofInstances),
      plainCard('pools', pools.length ? this.list.view(pools)
        : instances ? empty(t('noPools')) : empty(t('noInstances'), h('p', t('noInstancesHint')))),
    ];
  }
}

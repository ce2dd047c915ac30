import {h} from '../console/dom.js';
import {count} from '../console/format.js';
import {empty} from '../console/parts.js';
import {t} from '../console/words.js';
import {read} from './api.js';
import {plainCard, table, time, title} from './parts.js';
import {hashOf} from './routes.js';

export const alarmPlaces = ({instances, addresses}) =>
  addresses.join(', ') + (instances > addresses.length ? ` ${t('andMore', {count: count(instances - addresses.length)})}` : '');

/** The alarms that fire now. Those of one kind and pool are one row, however many instances raise them. */
export class AlarmsPage {
  title = () => t('page.alarms');

  read = ({application}) => read(`${application.path}/alarms`);

  view(alarms, {application}) {
    return [
      title(this.title()),
      plainCard('alarms', alarms.length === 0 ? empty(t('noAlarms')) : table(alarms, ({kind, pool}) => `${kind} ${pool}`, [
        ['status.alarm', ({kind}) => h('span.pill.bad', t(`alarm.${kind}`))],
        ['pool', ({pool}) => pool == null ? h('span.muted', t('wholeInstance'))
          : h('a', {href: hashOf(application.name, 'pool', {id: pool})}, pool)],
        ['page.instances', ({instances}) => t('someOfAll', {some: count(instances), all: count(application.instances)})],
        ['details', alarm => [h('p', alarm.summary), h('small.muted', alarmPlaces(alarm))]],
        ['since', ({since}) => time(since)],
      ])),
    ];
  }
}

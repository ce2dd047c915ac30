import {h} from '../console/dom.js';
import {empty} from '../console/parts.js';
import {t} from '../console/words.js';
import {read} from './api.js';
import {Pager, plainCard, table, time, title} from './parts.js';

const TONES = {'sign-in-failed': 'bad', rejected: 'warn', 'taken-back': 'warn', published: 'good', 'sign-in': 'quiet', 'sign-out': 'quiet'};

/** The audit log of one application, or of the whole server. */
export class AuditPage {
  pager = new Pager();

  title = () => t('page.audit');

  read = ({application}) => read(application ? `${application.path}/audit` : 'audit', this.pager.query());

  view(entries, {application}) {
    return [
      title(this.title()),
      plainCard('audit',
        entries.length === 0 ? empty(t('noEntries')) : table(entries, ({id}) => id, [
          ['time', entry => time(entry.time)],
          ['user', ({user}) => user],
          ['action', ({action}) => h(`span.pill.${TONES[action] ?? 'info'}`, t(`action.${action}`))],
          ...application ? [] : [['application', entry => entry.application]],
          ['details', ({detail}) => detail],
          ['address', ({address}) => h('span.muted', address)],
        ]),
        this.pager.view(entries, ({id}) => id)),
    ];
  }
}

import {h} from '../console/dom.js';
import {ABSENT, count} from '../console/format.js';
import {card, empty} from '../console/parts.js';
import {t} from '../console/words.js';
import {read, write} from './api.js';
import {Form} from './form.js';
import {plainCard, revisionName, table, title} from './parts.js';
import {hashOf} from './routes.js';
import {connectionKeys} from './tokens.js';

const FORMATS = [['yaml', 'YAML'], ['properties', 'Properties'], ['json', 'JSON']];
const PROBLEMS = {alarms: 'bad', refusing: 'bad', gone: 'warn', behind: 'warn', overriding: 'info'};

/** A link for each count of an application that is not zero, to the page that explains it. */
export const problemLinks = application => Object.entries(PROBLEMS)
  .filter(([name]) => application[name] > 0)
  .map(([name, tone]) => h(`a.pill.${tone}`,
    {href: name === 'alarms' ? hashOf(application.name, name) : hashOf(application.name, 'instances', {filter: name})},
    t(`problem.${name}`, {count: count(application[name])})));

function state(application) {
  const links = problemLinks(application);
  if (links.length) return h('div.pills', links);
  return application.instances ? h('span.pill.good', t('allWell')) : h('span.pill.quiet', t('noInstances'));
}

export class ApplicationsPage {
  form = new Form();
  /** The application that has just been created, with its token. */
  created = null;

  title = () => t('page.applications');

  read = () => read('applications');

  create = async ({name, format}) => {
    this.created = await write('POST', 'applications', {json: {name: name.trim(), format}});
  };

  view(applications, {session}) {
    const {form, created} = this;
    return [
      title(this.title()),
      plainCard('applications', applications.length === 0
        ? empty(t('noApplications'), h('p', t(session.administrator ? 'createOneBelow' : 'askForRole', session)))
        : table(applications, ({name}) => name, [
          ['application', ({name}) => h('a', {href: hashOf(name)}, name)],
          ['status', state],
          ['liveInstances', ({instances}) => count(instances)],
          ['page.document', ({revision}) => revision ? revisionName(revision) : ABSENT],
          ['yourRole', ({role}) => t(`role.${role}`)],
        ])),
      session.administrator && card('new-application', t('newApplication'), null,
        form.view('create', t('create'), this.create,
          form.field('name', t('name'), {required: true, maxlength: 100}),
          form.select('format', t('format'), FORMATS)),
        created && h('div.body', {'data-key': 'created'},
          connectionKeys(created.token), h('a', {href: hashOf(created.name)}, t('openApplication', created)))),
    ];
  }
}

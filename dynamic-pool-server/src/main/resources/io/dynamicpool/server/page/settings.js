import {h} from '../console/dom.js';
import {card} from '../console/parts.js';
import {t} from '../console/words.js';
import {applicationPath, read, write} from './api.js';
import {drafts} from './draft.js';
import {Form} from './form.js';
import {table, title} from './parts.js';
import {roleField, setRole} from './roles.js';
import {Tokens} from './tokens.js';

/** An application's settings. Only an administrator of all applications may move its document or delete it. */
export class SettingsPage {
  granting = new Form();
  removing = new Form();
  approving = new Form();
  moving = new Form({group: 'DEFAULT_GROUP'});
  deleting = new Form();

  constructor(name) {
    this.tokens = new Tokens(`${applicationPath(name)}/tokens`, false);
  }

  title = () => t('page.settings');

  read = ({session, application}) =>
    Promise.all([this.tokens.read(), read(`${application.path}/roles`), session.administrator && read('nacos')]);

  view([tokens, roles, connections], {session, application}) {
    return [
      title(this.title()),
      this.tokens.view(tokens),
      this.roles(Object.entries(roles), application.name),
      h('div.columns', {'data-key': 'columns'}, this.approval(application), this.location(application, connections)),
      session.administrator && this.deletion(application),
    ];
  }

  roles(entries, application) {
    const {granting, removing} = this;
    return card('roles', t('roles'), h('span.muted', t('rolesHint')),
      entries.length > 0 && table(entries, ([user]) => user, [
        ['user', ([user]) => user],
        ['role', ([, role]) => t(`role.${role}`)],
        [null, ([user]) => removing.button('small.danger', t('takeRole'), () => setRole({user, application}),
          {question: t('takeRoleOf', {user, application})})],
      ]),
      removing.refusal(),
      granting.view('give-role', t('giveRole'), values => setRole({...values, application}),
        granting.field('user', t('userName'), {required: true}), roleField(granting)));
  }

  approval({path, approval}) {
    return card('approval', t('approval'), h(`span.pill.${approval ? 'good' : 'quiet'}`, t(approval ? 'required' : 'notRequired')),
      h('div.body',
        h('p', t('approvalHint')),
        h('div', this.approving.button('', t(approval ? 'stopRequiring' : 'requireApproval'),
          () => write('PUT', `${path}/approval`, {json: {required: !approval}}))),
        this.approving.refusal()));
  }

  /** There are no connections for one who may not move the document. */
  location({path, nacos}, connections) {
    const {moving} = this;
    const canMove = !nacos && connections?.length > 0;
    return card('location', t('location'), h('span.pill.info', nacos ? 'Nacos' : t('thisServer')),
      h('div.body',
        h('p', nacos ? t('inNacos', nacos) : t('inServer')),
        !nacos && connections?.length === 0 && h('p.muted', t('noConnections'), ' ', h('code', 'dynamic-pool.nacos.NAME.server-addr')),
        nacos && connections && [
          h('div', moving.button('', t('moveToServer'), () => write('DELETE', `${path}/nacos`), {question: t('moveToServerQuestion')})),
          moving.refusal(),
        ]),
      canMove && moving.view('move', t('moveToNacos'), json => write('PUT', `${path}/nacos`, {json}),
        moving.select('connection', t('nacosConnection'), connections.map(name => [name, name])),
        moving.field('group', 'Group', {required: true}),
        moving.field('dataId', 'Data ID', {required: true})));
  }

  deletion({name, path}) {
    const remove = async () => {
      await write('DELETE', path);
      drafts.discard(name);
      location.hash = '#/';
    };
    return card('deletion', t('deleteApplication'), h('span.muted', t('deleteApplicationHint')),
      this.deleting.view('delete', t('deleteApplication'), remove,
        this.deleting.field('name', t('typeToConfirm', {name}), {required: true, pattern: name.replaceAll('.', '\\.')})));
  }
}

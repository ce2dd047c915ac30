import {h, redraw} from '../console/dom.js';
import {card} from '../console/parts.js';
import {t} from '../console/words.js';
import {read, write} from './api.js';
import {Form, NEW_PASSWORD} from './form.js';
import {plainCard, table, title} from './parts.js';
import {ALL_APPLICATIONS, roleField, setRole} from './roles.js';

const scope = application => application === ALL_APPLICATIONS ? t('allApplications') : application;

/** All users and their roles, for an administrator of all applications. */
export class UsersPage {
  creating = new Form();
  granting = new Form();
  removing = new Form();
  resetting = new Form();

  title = () => t('page.users');

  read = () => Promise.all([read('users'), read('applications')]);

  view([users, applications]) {
    const {creating, granting, removing} = this;
    const scopes = [...applications.map(({name}) => name), ALL_APPLICATIONS];
    return [
      title(this.title()),
      plainCard('users',
        table(users, ({name}) => name, [
          ['user', ({name}) => name],
          ['signsInWith', ({local}) => local ? t('password') : 'OpenID Connect'],
          ['roles', user => this.roles(user)],
          [null, user => this.buttons(user)],
        ]),
        removing.refusal(),
        this.resetForm()),
      card('grant', t('giveRole'), h('span.muted', t('rolesHint')),
        granting.view('give-role', t('giveRole'), setRole,
          granting.select('user', t('user'), [['', ''], ...users.map(({name}) => [name, name])], {required: true}),
          granting.select('application', t('application'), scopes.map(name => [name, scope(name)])),
          roleField(granting))),
      card('new-user', t('newUser'), h('span.muted', t('newUserHint')),
        creating.view('create-user', t('create'), json => write('POST', 'users', {json}),
          creating.field('name', t('userName'), {required: true, maxlength: 100}),
          creating.field('password', t('newPassword'), NEW_PASSWORD))),
    ];
  }

  roles({name: user, roles}) {
    const entries = Object.entries(roles);
    return entries.length === 0 ? h('span.muted', t('none')) : h('div.pills', entries.map(([application, role]) =>
      h('span.tag.grant', h('b', scope(application)), t(`role.${role}`),
        this.removing.button('link', '×', () => setRole({user, application}),
          {question: t('takeRoleOf', {user, application: scope(application)}), name: t('takeRole')}))));
  }

  buttons({name, local}) {
    const reset = () => {
      this.resetting = new Form();
      this.resetting.values.name = name;
      redraw();
      document.querySelector('#reset-password input').focus();
    };
    return [
      local && h('button.small', {onclick: reset}, t('resetPassword')),
      this.removing.button('small.danger', t('delete'), () => write('DELETE', 'users', {query: {name}}),
        {question: t('deleteUser', {name})}),
    ];
  }

  resetForm() {
    const {resetting} = this;
    if (resetting.succeeded) return h('footer.done', {role: 'status'}, t('passwordWasReset'));
    return resetting.values.name && resetting.view('reset-password', t('save'), json => write('PUT', 'users/password', {json}),
      resetting.field('password', t('newPasswordOf', resetting.values), NEW_PASSWORD));
  }
}

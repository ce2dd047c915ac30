import {h} from '../console/dom.js';
import {card} from '../console/parts.js';
import {t} from '../console/words.js';
import {write} from './api.js';
import {Form, NEW_PASSWORD} from './form.js';
import {title} from './parts.js';
import {sessionChanged} from './session.js';
import {Tokens} from './tokens.js';

/** The user's own password and tokens. */
export class AccountPage {
  form = new Form();
  tokens = new Tokens('session/tokens', true);

  title = () => t('page.account');

  read = this.tokens.read;

  async changePassword(json) {
    await write('PUT', 'session/password', {json});
    sessionChanged();
  }

  view(tokens, {session}) {
    const {form} = this;
    return [
      title(session.user),
      session.local && card('password', t('password'), h('span.muted', t('passwordHint')),
        form.view('change-password', t('changePassword'), this.changePassword,
          form.field('current', t('currentPassword'), {type: 'password', autocomplete: 'current-password', required: true}),
          form.field('password', t('newPassword'), NEW_PASSWORD))),
      this.tokens.view(tokens),
    ];
  }
}

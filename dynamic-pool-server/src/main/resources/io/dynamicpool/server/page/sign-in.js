import {h} from '../console/dom.js';
import {banner} from '../console/parts.js';
import {t} from '../console/words.js';
import {ROOT, write} from './api.js';
import {Form} from './form.js';
import {sessionChanged} from './session.js';

/** Takes the place of any page, whose address stays. */
export class SignInPage {
  form = new Form({}, 'action.sign-in-failed');
  providerFailed = new URLSearchParams(location.search).has('failed');

  constructor() {
    if (this.providerFailed) history.replaceState(null, '', location.pathname + location.hash);
  }

  signIn = async form => {
    this.providerFailed = false;
    await write('POST', 'sign-in', {form});
    sessionChanged();
  };

  view({providers}) {
    const {form} = this;
    return h('section.card.sign-in',
      h('h1', {tabindex: -1}, t('signIn')),
      h('p.muted', t('signInHint')),
      this.providerFailed && banner('provider', 'bad', t('providerFailed')),
      form.view('sign-in', t('signIn'), this.signIn,
        form.field('username', t('userName'), {autocomplete: 'username', required: true, autofocus: true}),
        form.field('password', t('password'), {type: 'password', autocomplete: 'current-password', required: true})),
      providers.map(({name, url}) => h('a.button', {href: new URL(url, ROOT)}, t('signInWith', {name}))));
  }
}

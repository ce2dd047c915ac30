import {h} from '../console/dom.js';
import {banner, card, copyable} from '../console/parts.js';
import {t} from '../console/words.js';
import {read, ROOT, write} from './api.js';
import {Form} from './form.js';
import {table, time} from './parts.js';

const DAYS = ['30', '90', '365'];

const shownOnce = (hint, text) => banner('token', 'good', t('shownOnce'), h('p', t(hint)), copyable(text));

/** The two keys that make an instance report to this server. Both YAML and a properties file read this form. */
export const connectionKeys = token => shownOnce('pasteKeys', [
  `spring.dynamic.thread-pool.server.url: ${ROOT.href.replace(/\/$/, '')}`,
  `spring.dynamic.thread-pool.server.token: ${token}`,
].join('\n'));

/** The tokens of a user or of an application's instances. Only a user's expire. */
export class Tokens {
  form = new Form();
  deleting = new Form();
  created = null;

  constructor(path, isPersonal) {
    Object.assign(this, {path, isPersonal});
  }

  read = () => read(this.path);

  create = async ({label, days}) => {
    this.created = await write('POST', this.path, {json: {label, days: days ? Number(days) : undefined}});
  };

  async delete(id) {
    await write('DELETE', `${this.path}/${encodeURIComponent(id)}`);
    if (this.created?.id === id) this.created = null;
  }

  view(tokens) {
    const {form, deleting, created, isPersonal} = this;
    const lifetimes = [...DAYS.map(days => [days, t('days', {days})]), ['', t('never')]];
    return card('tokens', t(isPersonal ? 'personalTokens' : 'instanceTokens'),
      h('span.muted', t(isPersonal ? 'personalTokensHint' : 'instanceTokensHint')),
      tokens.length > 0 && table(tokens, ({id}) => id, [
        ['label', ({label}) => label || h('span.muted', t('none'))],
        ['id', ({id}) => h('code', id)],
        ['created', token => time(token.created)],
        ...isPersonal ? [['expires', ({expires}) => expires ? time(expires) : t('never')]] : [],
        [null, ({id, label}) => deleting.button('small.danger', t('delete'), () => this.delete(id),
          {question: t('deleteToken', {name: label || id})})],
      ]),
      deleting.refusal(),
      form.view('new-token', t('createToken'), this.create,
        form.field('label', t('label'), {required: true, maxlength: 100}),
        isPersonal && form.select('days', t('expires'), lifetimes)),
      created && (isPersonal ? shownOnce('sendAsBearer', created.token) : connectionKeys(created.token)));
  }
}

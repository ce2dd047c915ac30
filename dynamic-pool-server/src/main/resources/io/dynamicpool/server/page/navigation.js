// The bar above every page, with the tabs of an application. It offers only what the role may open.

import {h} from '../console/dom.js';
import {failureText} from '../console/format.js';
import {brand, preferenceButtons} from '../console/frame.js';
import {t} from '../console/words.js';
import {write} from './api.js';
import {isOpen} from './changes.js';
import {drafts} from './draft.js';
import {hashOf, may} from './routes.js';
import {sessionChanged} from './session.js';

const TAB_OF = {pool: 'pools', 'instance-pool': 'pools'};

const link = (href, isCurrent, ...content) => h('a', {href, 'aria-current': isCurrent && 'page'}, content);

export function topBar(session, application, page) {
  const global = name => link(`#/${name}`, !application && page === name, t(`page.${name}`));
  return h('header.top',
    h('div',
      brand(),
      h('nav.places', session?.user && [global('applications'), session.administrator && [global('users'), global('audit')]]),
      session?.user && h('nav.user', {'data-key': 'user'},
        link('#/account', page === 'account', session.user),
        h('button.plain', {onclick: signOut}, t('signOut'))),
      preferenceButtons()),
    application && tabs(application, TAB_OF[page] ?? page));
}

async function signOut() {
  if (drafts.hasUnpublished() && !confirm(t('signOutLosesDraft'))) return;
  try {
    await write('POST', 'sign-out');
  } catch (failure) {
    alert(`${t('stillSignedIn')} ${failureText(failure)}`);
    return;
  }
  drafts.keepOnlyThoseOf(null);
  history.replaceState(null, '', '#/');
  sessionChanged();
}

function tabs(application, current) {
  const {name, role, instances, alarms, refusing, changes} = application;
  const tab = (page, mark, tone = 'quiet') => link(hashOf(name, page), page === current,
    t(`page.${page}`), Boolean(mark) && h(`span.badge.${tone}`, mark));
  return h('div.application',
    h('strong', {title: name}, name),
    h('nav.tabs',
      tab('pools'),
      tab('instances', instances, refusing ? 'bad' : 'quiet'),
      tab('alarms', alarms, 'bad'),
      tab('document', drafts.isUnpublished(name) && t('draft'), 'info'),
      tab('revisions'),
      tab('changes', changes.filter(isOpen).length, 'info'),
      may(application, 'administrator') && [tab('settings'), tab('audit')]),
    h('span.tag', t(`role.${role}`)));
}

// The frame of the server's pages: who is signed in, which page is open, and fetching its data.

import './words.js';
import {cutOffBanner} from '../console/banners.js';
import {h, patch} from '../console/dom.js';
import {applyPreferences, polling} from '../console/frame.js';
import {banner, empty} from '../console/parts.js';
import {t} from '../console/words.js';
import {AccountPage} from './account.js';
import {AlarmsPage} from './alarms.js';
import {applicationPath, read, readSession} from './api.js';
import {ApplicationsPage} from './applications.js';
import {AuditPage} from './audit.js';
import {ChangesPage} from './changes.js';
import {DocumentPage} from './document.js';
import {drafts} from './draft.js';
import {InstancePoolPage} from './instance-pool.js';
import {InstancesPage} from './instances.js';
import {topBar} from './navigation.js';
import {FleetPoolPage} from './pool.js';
import {PoolsPage} from './pools.js';
import {RevisionsPage} from './revisions.js';
import {currentRoute} from './routes.js';
import {SettingsPage} from './settings.js';
import {SignInPage} from './sign-in.js';
import {UsersPage} from './users.js';

// A page has title(), read(context) and view(data, context), and may have afterView(data), onScroll() and close().
// The context has the session and, on the pages of an application, that application.
const PAGES = new Map(Object.entries({applications: ApplicationsPage, users: UsersPage, audit: AuditPage, account: AccountPage}));
const APPLICATION_PAGES = new Map(Object.entries({
  pools: PoolsPage,
  pool: FleetPoolPage,
  'instance-pool': InstancePoolPage,
  instances: InstancesPage,
  alarms: AlarmsPage,
  document: DocumentPage,
  revisions: RevisionsPage,
  changes: ChangesPage,
  settings: SettingsPage,
  audit: AuditPage,
}));

const signIn = new SignInPage();
let route, page, session, application, data, failure;

async function open(byReader) {
  page?.close?.();
  route = currentRoute();
  const Page = (route.application ? APPLICATION_PAGES : PAGES).get(route.page);
  if (!Page) {
    location.replace('#/');
    return;
  }
  const opened = page = new Page(route.application, route.parameters);
  if (application?.name !== route.application) application = null;
  data = failure = null;
  draw();
  await fetchData(true);
  if (!byReader || page !== opened) return;
  scrollTo(0, 0);
  document.querySelector('h1')?.focus({preventScroll: true});
}

async function readApplication(name) {
  const path = applicationPath(name);
  const [details, all, changes] = await Promise.all([read(path), read('applications'), read(`${path}/changes`)]);
  return {...all.find(summary => summary.name === name), ...details, path, changes};
}

/** The sign-in page sends nothing by itself: an answer that came late would replace the new session's cookie. */
async function readAll(withSession) {
  const [opened, name] = [page, route.application];
  const got = {session, application};
  try {
    if (withSession || !session) got.session = await readSession();
    if (!got.session.user) return got;
    drafts.keepOnlyThoseOf(got.session.user);
    got.application = name && await readApplication(name);
    return {...got, data: await opened.read(got)};
  } catch (error) {
    if (error.status == null) throw error;
    return error.status === 401 && !withSession ? readAll(true) : {...got, failure: error};
  }
}

const fetchData = polling(readAll, got => {
  ({session, application, failure} = got);
  if (!failure) data = got.data;
  draw();
});

const isRefused = () => [400, 403, 404].includes(failure?.status) && failure.faults.length > 0;

function content() {
  if (isRefused()) {
    return h('div.card', empty(t(failure.status === 404 ? 'notFound' : 'cannotOpen'),
      failure.faults.map(fault => h('p', fault)), h('a', {href: '#/'}, t('backToApplications'))));
  }
  if (session && !session.user) return signIn.view(session);
  return data ? page.view(data, {session, application}) : !failure && h('div.empty', t('loading'));
}

function draw() {
  applyPreferences();
  const isSignedIn = Boolean(session?.user);
  document.title = [...isSignedIn ? [page.title(), application?.name] : [], 'dynamic-pool'].filter(Boolean).join(' · ');
  const isCutOff = failure && !isRefused();
  const show = body => patch(document.getElementById('app'), [
    topBar(session, isSignedIn && application, route.page),
    h('main',
      h('div.banners', isCutOff && cutOffBanner(failure, data?.time)),
      h(`div.page.${isCutOff && data ? 'stale' : ''}`, {'data-key': isSignedIn ? `page ${route.page}` : 'sign-in'}, body)),
  ]);
  try {
    show(content());
    if (data) page.afterView?.(data);
  } catch (error) {
    // An instance's own report on a pool may have any shape.
    show(banner('unreadable', 'bad', t('cannotShow')));
    reportError(error);
  }
}

addEventListener('hashchange', () => open(true));
addEventListener('scroll', () => page.onScroll?.());
addEventListener('redraw', draw);
addEventListener('refetch', () => fetchData());
addEventListener('sessionchange', () => {
  session = application = null;
  open(true);
});
addEventListener('beforeunload', event => drafts.hasUnpublished() && event.preventDefault());
open(false);

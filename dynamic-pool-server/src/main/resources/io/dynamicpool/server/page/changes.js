import {h, refetch} from '../console/dom.js';
import {compact, countdown, millis} from '../console/format.js';
import {banner, empty, faultList, meter} from '../console/parts.js';
import {t} from '../console/words.js';
import {readingOnce, write} from './api.js';
import {changesView} from './diff.js';
import {Form} from './form.js';
import {plainCard, revisionName, table, title} from './parts.js';
import {byline} from './revisions.js';
import {hashOf, may} from './routes.js';

const TONES = {proposed: 'warn', trying: 'info', published: 'good', rejected: 'quiet', 'taken-back': 'bad'};

export const isOpen = ({state}) => state === 'proposed' || state === 'trying';

/** Changes that wait for approval or are on trial, and how the earlier ones ended. */
export class ChangesPage {
  readOnce = readingOnce();
  /** By a change's id: whether its lines and figures are shown. A change that ends stays as it was. */
  expanded = new Map();
  forms = new Map();

  title = () => t('page.changes');

  read({application: {path, changes}}) {
    changes.forEach((change, i) => this.expanded.has(change.id) || this.expanded.set(change.id, isOpen(change) || i === 0));
    return Promise.all(changes.map(async change =>
      ({...change, texts: this.expanded.get(change.id) && await this.readOnce(`${path}/changes/${change.id}`)})));
  }

  view(changes, context) {
    return [
      title(this.title()),
      changes.length === 0 ? plainCard('changes', empty(t('noProposals'), h('p', t('noProposalsHint'))))
        : changes.toSorted((a, b) => isOpen(b) - isOpen(a)).map(change => this.card(change, context)),
    ];
  }

  card(change, {session, application}) {
    const {id, state, note, revision, trial, reasons, comparison, texts} = change;
    const toggle = () => {
      this.expanded.set(id, !texts);
      refetch();
    };
    return h('section.card.proposal', {'data-key': id},
      h('header',
        h('div.pills', h(`span.pill.${TONES[state]}`, t(`state.${state}`)), h('h2', note || t('noNote')), byline(change)),
        h('div.pills',
          revision && h('a', {href: hashOf(application.name, 'revisions', {number: revision})}, revisionName(revision)),
          h('button.small', {onclick: toggle, 'aria-expanded': String(Boolean(texts))}, t(texts ? 'hideStacks' : 'details')))),
      (texts || reasons.length > 0) && h('div.body', {'data-key': 'body'},
        reasons.length > 0 && banner('reasons', 'bad', t('whyTakenBack'), faultList(reasons)),
        texts && [trial && trialView(change), comparison.length > 0 && comparisonTable(change), changesView(texts)]),
      isOpen(change) && may(application, 'editor') && this.actions(change, session, application));
  }

  actions({id, state, author, base, trial}, session, {path, revision}) {
    if (!this.forms.has(id)) this.forms.set(id, new Form());
    const form = this.forms.get(id);
    const decide = verb => () => write('POST', `${path}/changes/${id}/${verb}`);
    const isOwn = author === session.user;
    const obstacle = state === 'proposed' && (base !== revision ? t('outdated', {base, revision}) : isOwn && t('needsSecondPerson'));
    return h('div.fields', {'data-key': 'actions'},
      state === 'proposed' && !obstacle && form.button('primary', t(trial ? 'approveTrial' : 'approve'), decide('approve')),
      form.button('danger', t(state === 'trying' ? 'stopTrial' : isOwn ? 'withdraw' : 'reject'), decide('reject')),
      obstacle && h('span.muted', obstacle),
      form.refusal());
  }
}

function trialView({state, trial: {count, seconds, ends}}) {
  const whole = 1000 * seconds;
  const left = Math.min(whole, Math.max(0, Date.parse(ends) - Date.now()));
  return h('div.progress',
    h('p', t('trialOn', {count, time: countdown(whole)}), state === 'trying' && [' ', h('b', t('endsIn', {time: countdown(left)}))]),
    state === 'trying' && meter(whole - left, whole));
}

function comparisonTable({comparison, state}) {
  const show = (figure, value) => figure === 'wait' ? millis(value) : `${compact(100 * value)}%`;
  return h('div.comparison', table(comparison, ({pool, figure}) => `${figure} ${pool}`, [
    ['pool', ({pool}) => pool],
    ['figure', ({figure}) => t(`compared.${figure}`)],
    ['onTrial', ({figure, trial, worse}) => h(worse ? 'span.alert' : 'span', show(figure, trial))],
    ['theOthers', ({figure, others}) => show(figure, others)],
    ['result', ({worse}) => h(`span.pill.${worse ? 'bad' : state === 'published' ? 'good' : 'quiet'}`, t(worse ? 'worse' : 'noHarm'))],
  ]), h('footer.muted', t('comparisonHint')));
}

import {h} from '../console/dom.js';
import {banner, card, empty, faultList} from '../console/parts.js';
import {t} from '../console/words.js';
import {write} from './api.js';
import {changesView} from './diff.js';
import {drafts} from './draft.js';
import {Form, refusal} from './form.js';
import {hashOf} from './routes.js';

const MINUTES = [1, 2, 5, 15, 30, 60];

export const faultsOf = ({review}) => review?.faults.map((text, i) => ({text, line: review.lines[i]})) ?? [];

/** A draft's faults and changes, and the ways to publish it. */
export class Review {
  form = new Form({instances: '1', duration: '5m'});

  constructor(showLine) {
    this.showLine = showLine;
  }

  view(draft, application) {
    const {base, text, review, failure, isSettled} = draft;
    const isChanged = draft.isChanged();
    const faults = isChanged || base.revision ? faultsOf(draft) : [];
    // The form refuses a text that has faults with those same faults.
    const ofForm = failure && !(failure.status === 400 && !draft.stated && faults.length > 0);
    const hasFaults = faults.length > 0 || failure;
    const [tone, state] = !isSettled ? ['quiet', 'checking'] : hasFaults ? ['bad', review ? 'hasFaults' : 'unchecked'] : ['good', 'noFaults'];
    const isReady = state === 'noFaults' && text !== base.text && !draft.isStale();
    return card('review', t('review'), isChanged && h(`span.pill.${tone}`, {role: 'status'}, t(state)),
      h('div.body', {'data-key': 'findings'},
        ofForm && refusal(failure, failure.status === 400 ? 'fixFaults' : 'cannotCheck'),
        faults.length > 0 && banner('faults', 'bad', t('fixFaults'), faultList(faults.map(fault => this.fault(fault)))),
        !isChanged ? empty(t('noChanges'), h('p', t('noChangesHint'))) : [
          review?.needsRestart.length > 0 && banner('restart', 'warn', t('needsRestart'), faultList(review.needsRestart)),
          review?.notes.length > 0 && banner('notes', 'info', t('notChecked'), faultList(review.notes)),
          changesView({previousText: base.text, text, changes: review && !draft.isStale() ? review.changes : []}),
        ]),
      isChanged && this.actions(draft, application, isReady));
  }

  fault({text, line}) {
    return [line > 0 && h('button.link', {onclick: () => this.showLine(line)}, t('line', {line})), ' ', text];
  }

  actions(draft, {approval, instances}, isReady) {
    const {form} = this;
    const restart = draft.review?.needsRestart.length > 0;
    const most = Math.floor(instances / 2);
    const canTry = most > 0 && !restart && draft.base.revision > 0;
    return h('div.publishing', {'data-key': 'actions'},
      // The banner of a stale edit says more.
      !(form.failure?.status === 412 && (draft.isStale() || draft.merged)) && form.refusal(),
      h('div.fields', {'data-key': 'publish'},
        h('label.field.wide', h('span', t('note')), h('input', {
          value: draft.note, maxlength: 500, autocomplete: 'off', placeholder: t('noteHint'), oninput: ({target}) => draft.note = target.value,
        })),
        form.button('primary', t(approval ? 'askForApproval' : restart ? 'publishForRestart' : 'publish'),
          () => this.send(draft, 'PUT', 'document', {restart}), {disabled: !isReady})),
      canTry && h('div.fields.trial', {'data-key': 'trial'},
        h('p.muted', h('strong', t('tryFirst')), ' ', t('tryFirstHint')),
        form.field('instances', t('trialInstances', {most}), {type: 'number', min: 1, max: most}),
        form.select('duration', t('duration'), MINUTES.map(count => [`${count}m`, t('minutes', {count})])),
        form.button('', t(approval ? 'askForTrial' : 'startTrial'), query => this.send(draft, 'POST', 'trials', query), {disabled: !isReady})));
  }

  async send({name, path, base, text, note}, method, target, query) {
    const {revision} = await write(method, `${path}/${target}`, {query: {...query, note}, text, revision: base.revision});
    drafts.discard(name);
    location.hash = revision ? hashOf(name, 'revisions', {number: revision}) : hashOf(name, 'changes');
  }
}

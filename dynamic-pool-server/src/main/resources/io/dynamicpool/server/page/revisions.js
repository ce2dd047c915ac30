import {h, refetch} from '../console/dom.js';
import {count} from '../console/format.js';
import {card, empty, segments} from '../console/parts.js';
import {t} from '../console/words.js';
import {read, readingOnce, write} from './api.js';
import {changesView, diffView} from './diff.js';
import {editDraft} from './document.js';
import {drafts} from './draft.js';
import {Form} from './form.js';
import {Pager, plainCard, revisionName, time, title} from './parts.js';
import {hashOf, may} from './routes.js';
import {textEditor} from './text-editor.js';

export const byline = ({author, approver, time: made}) =>
  h('small.muted', approver ? t('byAndApproved', {author, approver}) : author, ' · ', time(made));

/** Every revision of the document, with the changes of one and the way back to it. */
export class RevisionsPage {
  pager = new Pager();
  form = new Form();
  readOnce = readingOnce();
  mode = 'change';

  constructor(name, {number}) {
    this.number = Number(number) || null;
  }

  title = () => t('page.revisions');

  async read({application: {path, revision}}) {
    if (!revision) return {revisions: []};
    // The choice stays when somebody publishes, so that the button does not change its meaning under the pointer.
    this.number ??= revision;
    const [revisions, chosen, current] = await Promise.all([
      read(`${path}/revisions`, this.pager.query()),
      ...[this.number, revision].map(number => this.readOnce(`${path}/revisions/${number}`)),
    ]);
    return {revisions, chosen, current};
  }

  view({revisions, chosen, current}, {application}) {
    return [
      title(this.title()),
      !chosen ? plainCard('revisions', empty(t('noDocument'))) : h('div.master-detail', {'data-key': 'columns'},
        plainCard('revisions',
          h('ol.revisions', revisions.map(revision => this.entry(revision, application))),
          this.pager.view(revisions, ({number}) => number)),
        this.detail(chosen, current, application)),
    ];
  }

  entry(revision, application) {
    const {number, note, instances} = revision;
    const href = hashOf(application.name, 'revisions', {number});
    const onclick = event => {
      event.preventDefault();
      history.replaceState(null, '', href);
      Object.assign(this, {number, form: new Form()});
      refetch();
    };
    return h('li', {'data-key': number}, h('a', {href, onclick, 'aria-current': number === this.number && 'true'},
      h('div.pills',
        h('strong', revisionName(number)),
        number === application.revision && h('span.pill.good', t('current')),
        instances > 0 && h('span.tag.end', t('runsOn', {count: count(instances)}))),
      note && h('p', note),
      byline(revision)));
  }

  detail(chosen, current, application) {
    const isCurrent = chosen.number === current.number;
    const modes = ['change', ...isCurrent ? [] : ['against'], 'text'];
    const mode = modes.includes(this.mode) ? this.mode : 'change';
    const target = isCurrent ? {number: chosen.number - 1, text: chosen.previousText} : chosen;
    return card('revision', revisionName(chosen.number),
      segments(modes.map(name => [name, t(`revision.${name}`)]), mode, name => this.mode = name),
      mode === 'text' ? textEditor(chosen.text)
        : h('div.body', {'data-key': 'diff'}, mode === 'change' ? changesView(chosen) : diffView(current.text, chosen.text)),
      may(application, 'editor') && target.number > 0 && this.rollback(target, current, application));
  }

  rollback({number, text}, current, application) {
    const {name, path} = application;
    const restore = async () => {
      const {revision} = await write('POST', `${path}/revisions/${number}/restore`,
        {query: {note: t('rollbackNote', {number})}, revision: current.number});
      location.hash = revision ? hashOf(name, 'revisions', {number: revision}) : hashOf(name, 'changes');
    };
    const edit = () => {
      if (drafts.isUnpublished(name) && !confirm(t('discardQuestion'))) return;
      editDraft(application, draft => {
        draft.reset();
        draft.setText(text);
      }, {view: 'text'});
    };
    return h('div.fields', {'data-key': 'rollback'},
      this.form.button('primary', t('rollBackTo', {number}), restore),
      h('button', {onclick: edit}, t('editFrom', {number})),
      this.form.refusal());
  }
}

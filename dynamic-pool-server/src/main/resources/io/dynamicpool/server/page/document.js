import {h, redraw} from '../console/dom.js';
import {banner, card, empty, segments} from '../console/parts.js';
import {t} from '../console/words.js';
import {read, readDocument, readingOnce} from './api.js';
import {diffView} from './diff.js';
import {drafts} from './draft.js';
import {plainCard, revisionName, title} from './parts.js';
import {PoolForm} from './pool-form.js';
import {faultsOf, Review} from './review.js';
import {hashOf, may} from './routes.js';
import {goToLine, textEditor} from './text-editor.js';

/** Opens the editor once the application's draft is up to date and has been changed. */
export async function editDraft({name, revision}, change, query) {
  const draft = drafts.of(name);
  // If the document cannot be read, the editor's page says why.
  await draft.follow(revision).then(() => change(draft), () => null);
  location.hash = hashOf(name, 'document', query);
}

export function followAdviceButton(application, pool, suggested) {
  const onclick = () => editDraft(application, draft => {
    draft.choosePool(pool, {...suggested});
    draft.note ||= t('adviceNote', {pool});
  }, {pool});
  return may(application, 'editor') && h('button.small.primary', {onclick}, t('followAdvice'));
}

/** An application's document: to read for a viewer, and to edit for the others. */
export class DocumentPage {
  form = new PoolForm();
  review = new Review(line => this.showLine(line));
  readOnce = readingOnce();

  constructor(name, {pool, view}) {
    Object.assign(this, {pool, mode: view === 'text' ? 'text' : 'form'});
  }

  title = () => t('page.document');

  async read({application}) {
    const {name, path, revision} = application;
    if (!may(application, 'editor')) return readDocument(name);
    const draft = drafts.of(name);
    const [keys, pools] = await Promise.all([this.readOnce('keys'), this.pools ?? read(`${path}/pools`), draft.follow(revision)]);
    if (!this.pools && this.pool && this.pool !== draft.pool) draft.choosePool(this.pool);
    this.pools = pools;
    return {draft, keys};
  }

  view({draft, keys, text}, {application}) {
    const {revision, format, nacos} = application;
    return [
      title(this.title(),
        h('span.tag', revision ? revisionName(revision) : t('noDocument')),
        h('span.tag', format),
        nacos && h('span.tag.remote', `Nacos ${nacos.connection} · ${nacos.group} · ${nacos.dataId}`)),
      draft ? this.editor(draft, keys, application) : revision
        ? card('document', t('readOnly'), h('span.muted', t('secretsHidden')), textEditor(text))
        : plainCard('document', empty(t('noDocument'))),
    ];
  }

  editor(draft, keys, application) {
    const modes = ['form', 'text'].map(mode => [mode, t(`mode.${mode}`)]);
    const discard = () => {
      if (confirm(t('discardQuestion'))) draft.reset();
      redraw();
    };
    return [
      draft.isStale() && staleBanner(draft),
      draft.merged && !draft.isStale() && banner('merged', draft.merged === 'clean' ? 'good' : 'warn',
        t(`merged.${draft.merged}`, draft.base), h('p', t('checkMerge'))),
      h(`div.editing.as-${this.mode}`, {'data-key': 'editing'},
        plainCard('document',
          h('header',
            segments(modes, this.mode, mode => this.mode = mode),
            draft.isChanged() && h('button.small', {onclick: discard}, t('discard'))),
          this.mode === 'form'
            ? this.form.view(draft, keys, this.pools.map(({id}) => id))
            : textEditor(draft.text, faultsOf(draft), text => draft.typeText(text))),
        this.review.view(draft, application)),
    ];
  }

  showLine(line) {
    this.mode = 'text';
    redraw();
    goToLine(line);
  }
}

function staleBanner(draft) {
  const onclick = () => {
    draft.merge();
    redraw();
  };
  return banner('stale', 'warn', t('staleTitle', draft.current),
    h('p', t('staleHint', draft.base)),
    diffView(draft.base.text, draft.current.text),
    h('button.primary', {onclick}, t('mergeInto', draft.current)));
}

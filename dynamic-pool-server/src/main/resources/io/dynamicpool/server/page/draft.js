import {redraw} from '../console/dom.js';
import {language} from '../console/preferences.js';
import {applicationPath, readDocument, write} from './api.js';
import {merge} from './diff.js';

const TYPING_PAUSE = 250;

/** An edit of an application's document that is not published yet, and what the server says of it. */
class Draft {
  /** The revision and text that the edit started from, and the latest ones. */
  base = null;
  current = null;
  text = '';
  note = '';
  /** The server's check of one text. */
  review = null;
  /** How the last merge with a newer revision went. */
  merged = null;

  /** The pool that the form shows, and the values typed there. Together they are applied to the text as the form found it. */
  pool = '';
  values = {};
  textBeforeForm = '';
  /** What that text states for the pool, by key; null until the server has said. */
  stated = null;
  /** Why the server would not take the form's values, or did not answer. */
  failure = null;
  isSettled = true;
  onSettled = null;
  turns = 0;

  constructor(name) {
    Object.assign(this, {name, path: applicationPath(name)});
  }

  isChanged = () => this.base != null && (this.text !== this.base.text || Object.keys(this.values).length > 0);

  /** A blank value takes its key out of the text. */
  removes = key => key in this.stated && this.values[key]?.trim() === '';

  isStale = () => this.current.revision !== this.base.revision;

  /** A draft with no changes follows the document. One with changes keeps its base until merge(). */
  async follow(revision) {
    if (this.current?.revision !== revision) this.current = await readDocument(this.name);
    if (!this.base || this.isStale() && !this.isChanged()) this.reset();
    else if (this.isSettled && (this.language !== language() || this.failure && this.failure.status !== 400)) this.ask();
  }

  reset() {
    Object.assign(this, {base: this.current, note: '', merged: null});
    this.setText(this.base.text);
  }

  /** The form's values stay in its fields, and are applied to the merged text. */
  merge() {
    const {base, current, text, textBeforeForm, values} = this;
    const {hasConflict} = merge(base.text, text, current.text);
    this.setText(merge(base.text, textBeforeForm, current.text).text);
    Object.assign(this, {base: current, values, merged: hasConflict ? 'conflict' : 'clean'});
  }

  /** Also leaves the form's values in the text, and starts the form afresh. */
  setText(text, pause) {
    Object.assign(this, {text, textBeforeForm: text, values: {}, stated: null});
    this.ask(pause);
  }

  typeText(text) {
    this.setText(this.base.text.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text, TYPING_PAUSE);
  }

  /** Waits until the values of the present pool are in the text. */
  choosePool(pool, values = {}) {
    if (!this.isSettled && Object.keys(this.values).length > 0) {
      this.onSettled = () => this.choosePool(pool, values);
      return;
    }
    this.pool = pool;
    this.setText(this.text, TYPING_PAUSE);
    this.values = values;
  }

  typeValue(key, value) {
    if (value === (this.stated[key] ?? '')) delete this.values[key];
    else this.values[key] = value;
    this.ask(TYPING_PAUSE);
  }

  /** Unlike an emptied field, this also removes a key whose stated value is empty. */
  toggleRemoval(key) {
    if (this.removes(key)) delete this.values[key];
    else this.values[key] = '';
    this.ask();
  }

  /** Only the answers to the latest input count. */
  ask(pause = 0) {
    const turn = ++this.turns;
    this.isSettled = false;
    clearTimeout(this.timer);
    this.timer = setTimeout(async () => {
      const answers = await this.answers();
      if (turn !== this.turns) return;
      const {onSettled} = this;
      Object.assign(this, answers, {isSettled: true, onSettled: null});
      onSettled?.();
      redraw();
    }, pause);
  }

  async answers() {
    const {pool, textBeforeForm} = this;
    const values = {...this.values};
    const got = {text: this.text, stated: this.stated, failure: null, language: language()};
    const fill = values => write('POST', `${this.path}/form`, {json: {text: textBeforeForm, pool, values}});
    try {
      if (pool) {
        got.stated ??= (await fill({})).stated;
        got.text = Object.keys(values).length ? (await fill(values)).text : textBeforeForm;
      }
    } catch (failure) {
      got.failure = failure;
    }
    try {
      got.review = await write('POST', `${this.path}/check`, {text: got.text});
    } catch (failure) {
      Object.assign(got, {failure, review: null});
    }
    return got;
  }
}

/** One draft for each application. They outlast a visit to other pages, and a session that expires. */
export const drafts = {
  byName: new Map(),
  user: null,

  of(name) {
    if (!this.byName.has(name)) this.byName.set(name, new Draft(name));
    return this.byName.get(name);
  },

  isUnpublished(name) {
    return this.byName.get(name)?.isChanged();
  },

  hasUnpublished() {
    return [...this.byName.values()].some(draft => draft.isChanged());
  },

  discard(name) {
    this.byName.delete(name);
  },

  keepOnlyThoseOf(user) {
    if (user !== this.user) this.byName.clear();
    this.user = user;
  },
};

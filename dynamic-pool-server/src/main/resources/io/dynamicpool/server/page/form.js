import {h, redraw, refetch} from '../console/dom.js';
import {failureText} from '../console/format.js';
import {banner, faultList} from '../console/parts.js';
import {t} from '../console/words.js';

export const NEW_PASSWORD = {type: 'password', autocomplete: 'new-password', minlength: 12, required: true};

export const refusal = (failure, title) => banner('refusal', 'bad',
  t(title ?? (failure.status >= 400 && failure.status < 500 ? 'refused' : 'unsure')),
  failure.faults.length ? faultList(failure.faults) : h('p', failureText(failure)));

/** What has been typed into some fields, and what became of sending it. It sends one request at a time. */
export class Form {
  sending = false;
  failure = null;
  succeeded = false;

  /** The title is the name of the phrase above a refusal. */
  constructor(initial = {}, title) {
    Object.assign(this, {initial, title, values: {...initial}});
  }

  bind(name) {
    return {name, value: this.values[name] ?? '', oninput: ({target}) => this.values[name] = target.value};
  }

  field(name, label, attributes) {
    return h('label.field', h('span', label),
      h('input', {autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false', ...this.bind(name), ...attributes}));
  }

  /** Each choice is [value, label]. */
  select(name, label, choices, attributes) {
    if (!choices.some(([value]) => value === this.values[name])) this.values[name] = choices[0][0];
    return h('label.field', h('span', label),
      h('select', {...this.bind(name), ...attributes}, choices.map(([value, text]) => h('option', {value}, text))));
  }

  /** Fields that were sent go back to their initial values. */
  async send(action) {
    if (this.sending) return;
    Object.assign(this, {sending: true, failure: null, succeeded: false});
    redraw();
    try {
      await action(this.values);
      Object.assign(this, {values: {...this.initial}, succeeded: true});
    } catch (failure) {
      if (failure.status == null) throw failure;
      this.failure = failure;
    } finally {
      this.sending = false;
      redraw();
      refetch();
    }
  }

  /** A button that sends at once, or once the question is confirmed. A double click counts once. */
  button(style, label, action, {question, disabled, name} = {}) {
    const onclick = ({detail}) => {
      if (!disabled && detail < 2 && (!question || confirm(question))) this.send(action);
    };
    return h(`button.${style}`, {
      type: 'button', onclick, title: name, 'aria-label': name, 'aria-disabled': String(Boolean(disabled || this.sending)),
    }, label);
  }

  refusal() {
    return this.failure && refusal(this.failure, this.title);
  }

  view(key, label, action, ...fields) {
    const onsubmit = event => {
      event.preventDefault();
      this.send(action);
    };
    return h('form.fields', {'data-key': key, id: key, onsubmit},
      fields, h('button.primary', {'aria-disabled': String(this.sending)}, label), this.refusal());
  }
}

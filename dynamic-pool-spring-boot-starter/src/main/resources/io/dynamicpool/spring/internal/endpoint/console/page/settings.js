import {isFramed} from './api.js';
import {h, redraw} from './dom.js';
import {countdown} from './format.js';
import {lastingSteps} from './lasting.js';
import {card, heading} from './parts.js';
import {Sender} from './sender.js';
import {t} from './words.js';

const SIZES = ['core-pool-size', 'maximum-pool-size'];
const ALWAYS_SHOWN = [...SIZES, 'queue-capacity', 'keep-alive-time', 'rejected-handler'];
const LIFETIMES = ['none', '15m', '1h', '8h', '24h'];

const isOverridden = ({layers}) => 'override' in layers;
const isAutomatic = ({origin}) => origin === 'tuner' || origin === 'schedule';
const valueBelow = ({layers}) => Object.values(layers).at(-2);
const fieldOf = key => document.getElementById(`set-${key}`);

/** The overrides that keep the tuner from sizing the pool; none if it is at work, or was never asked for. */
export function keysThatStopTheTuner(settings) {
  const mode = settings.find(({key}) => key === 'auto-tune.mode');
  const isSwitchedOff = mode && isOverridden(mode) && mode.value !== 'apply' && valueBelow(mode) === 'apply';
  if (!isSwitchedOff && !settings.some(({layers}) => 'tuner' in layers)) return [];
  return settings.filter(setting => isOverridden(setting) && (SIZES.includes(setting.key) || setting === mode && isSwitchedOff))
    .map(({key}) => key);
}

/** A pool's settings with their origins, and the form that overrides them. */
export class Settings {
  /** What has been typed and not yet applied, by key. */
  drafts = new Map();
  /** A key that has been shown stays, so that no row goes from under the reader. */
  shown = new Set(ALWAYS_SHOWN);
  showsAll = false;
  lifetime = 'none';
  /** Whether a lifetime has been chosen since the last edit. With nothing typed, it is for the present overrides. */
  choseLifetime = false;
  /** A refresh leaves the field with the cursor alone. Only the reader's own Apply, Undo or Discard rewrites it. */
  rewritesFocused = false;

  constructor(id, whyReadOnly = whyConsoleIsReadOnly) {
    this.whyReadOnly = whyReadOnly;
    this.sender = new Sender(id);
  }

  async send(keys) {
    const sent = Object.keys(keys).map(key => [key, this.drafts.get(key)]);
    if (await this.sender.send(keys, this.lifetime !== 'none' && this.lifetime)) {
      // The reader may have typed on while the request was under way.
      sent.forEach(([key, draft]) => this.drafts.get(key) === draft && this.drafts.delete(key));
      this.choseLifetime = false;
      this.rewriteFields();
    } else {
      redraw();
      document.querySelector('#settings :is(.field-fault, .actions)')?.scrollIntoView({block: 'nearest'});
    }
  }

  rewriteFields() {
    this.rewritesFocused = true;
    redraw();
    this.rewritesFocused = false;
  }

  /** A button that goes once its edit has applied. The keyboard's place would go with it, so it moves to a field. */
  editButton(style, keys, label, attributes) {
    const onclick = () => {
      fieldOf(Object.keys(keys)[0])?.focus({preventScroll: true});
      this.send(keys);
    };
    return h(`button.${style}`, {type: 'button', onclick, ...attributes}, label);
  }

  undoButton(style, keys, ...rest) {
    return this.editButton(style, Object.fromEntries(keys.map(key => [key, null])), ...rest);
  }

  /** What Apply would send. An empty field ends an override, and means nothing for a key that has none. */
  changes(settings) {
    const typed = settings.filter(({key}) => this.drafts.has(key));
    if (typed.length === 0) {
      // An override that lifts all caps reads as empty, which would end it.
      return settings.filter(setting => this.choseLifetime && isOverridden(setting))
        .map(({key, layers}) => [key, layers.override || (key === 'tasks' ? '[]' : '')]);
    }
    return typed.filter(setting => this.drafts.get(setting.key).trim() || isOverridden(setting))
      .map(({key}) => [key, this.drafts.get(key)]);
  }

  view(data) {
    const {writable, pool} = data;
    const settings = data.settings.filter(setting => setting.applies || isOverridden(setting));
    const changes = this.changes(settings);
    const onsubmit = event => {
      event.preventDefault();
      if (changes.length) this.send(Object.fromEntries(changes));
    };
    settings.filter(({key, origin}) => origin !== 'default' || this.drafts.has(key)).forEach(({key}) => this.shown.add(key));
    const rows = settings.filter(({key}) => this.showsAll || this.shown.has(key));
    const toggle = () => {
      this.showsAll = !this.showsAll;
      redraw();
    };
    const stoppers = keysThatStopTheTuner(settings);
    return card('settings', t('settings'), writable && pool.overridden.length > 0 && this.undoButton('small', pool.overridden, t('undoAll')),
      stoppers.length > 0 && h('div.tuner-stopped.warn', {'data-key': 'tuner'},
        h('p', t('tunerStoppedHint')), writable && this.undoButton('small', stoppers, t('handBack'))),
      h('form', {'data-key': 'form', onsubmit},
        h('div.scroll', h('table.settings',
          h('thead', h('tr', ['key', 'value', 'origin'].map(name => heading(name)))),
          h('tbody', rows.map(setting => this.row(setting, writable && !pool.found && !setting.fixed))))),
        h('button.link.more', {type: 'button', 'aria-expanded': String(this.showsAll), onclick: toggle},
          t(this.showsAll ? 'hideDefaults' : 'showDefaults', {count: settings.length - rows.length})),
        writable && !pool.found ? this.actions(changes) : h('footer.muted', this.whyReadOnly(pool))),
      data.lasting && lastingBox(data));
  }

  row(setting, writable) {
    const {key, value, origin, layers, endsIn, undoneWith} = setting;
    const overridden = isOverridden(setting);
    const text = this.textOf(setting);
    const faults = this.faultsOf(key);
    const others = undoneWith.join(', ');
    return h(`tr.${overridden ? 'overridden' : ''}`, {'data-key': key},
      h('th', {scope: 'row'}, writable ? h('label', {for: `set-${key}`}, key) : key),
      h('td', writable ? this.field(setting, text) : h('span.value', value || t('none')),
        faults && h('div.field-fault', {id: `fault-${key}`}, faults.map(fault => h('p', fault)))),
      h('td', h('div.origin',
        h(`span.tag.${origin}`, {
          title: Object.entries(layers).map(([layer, stated]) => `${t(`layer.${layer}`)}: ${stated}`).join('\n'),
        }, t(`layer.${origin}`)),
        text !== value && h('span.muted', t('runsWith', {value: value || t('none')})),
        overridden && valueBelow(setting) != null && h('span.muted', t('over', {value: valueBelow(setting)})),
        endsIn != null && h('span.countdown', t('endsIn', {time: countdown(endsIn)})),
        writable && isAutomatic(setting) && this.editButton('link', {[key]: value}, t('pin'), {'aria-label': t('pinKey', {key})}),
        writable && overridden && this.undoButton('link', [key, ...undoneWith],
          others ? t('undoWith', {keys: others}) : t('undo'), {'aria-label': !others && t('undoKey', {key})}))));
  }

  textOf({key, value, choices}) {
    const field = fieldOf(key);
    const isInUse = field === document.activeElement && choices.length === 0 && !this.rewritesFocused;
    return this.drafts.get(key) ?? (isInUse ? field.value : value);
  }

  faultsOf(key) {
    return this.drafts.has(key) && this.sender.failure?.byKey[key];
  }

  /** A fault is stale once the reader has changed a value that it is about. */
  forgetFaultsOf(key) {
    const {failure} = this.sender;
    const stale = failure?.byKey[key];
    if (!stale) return;
    failure.faults = failure.faults.filter(fault => !stale.some(text => fault.endsWith(text)));
    failure.byKey = Object.fromEntries(Object.entries(failure.byKey)
      .map(([other, faults]) => [other, faults.filter(fault => !stale.includes(fault))])
      .filter(([, faults]) => faults.length));
    if (failure.faults.length === 0) this.sender.failure = null;
  }

  field(setting, text) {
    const {key, value, choices} = setting;
    const attributes = {
      id: `set-${key}`,
      value: text,
      ...this.faultsOf(key) && {'aria-invalid': 'true', 'aria-describedby': `fault-${key}`},
      oninput: ({target}) => {
        // To type the value that the tuner or the schedule has set is to pin it.
        if (target.value === value && !isAutomatic(setting)) this.drafts.delete(key);
        else this.drafts.set(key, target.value);
        this.forgetFaultsOf(key);
        this.sender.done = null;
        redraw();
      },
    };
    const style = this.drafts.has(key) ? 'changed' : '';
    return choices.length
      ? h(`select.${style}`, attributes, [...new Set([...choices, value])].map(choice => h('option', choice)))
      : h(`input.${style}`, {...attributes, autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false', placeholder: t('none')});
  }

  actions(changes) {
    const {drafts, sender} = this;
    const {failure, done, sending} = sender;
    const discard = () => {
      drafts.clear();
      sender.failure = null;
      this.rewriteFields();
    };
    const chooseLifetime = ({target}) => {
      Object.assign(this, {lifetime: target.value, choseLifetime: true});
      sender.done = null;
      redraw();
    };
    const status = done ?? (drafts.size ? changes.length ? 'notApplied' : 'nothingToUndo' : changes.length ? 'newLifetime' : 'editHint');
    return h(`footer.actions.${this.showsAll && (drafts.size || failure) ? 'pinned' : ''}`,
      sender.refusal([...drafts.keys()]),
      h(`span.${done ? 'done' : 'muted'}`, {'data-key': 'status', role: 'status'}, t(status)),
      h('div.controls', {'data-key': 'controls'},
        h('label.muted', {for: 'lifetime'}, t('lifetime')),
        h('select', {id: 'lifetime', value: this.lifetime, oninput: chooseLifetime},
          LIFETIMES.map(value => h('option', {value}, t(`lifetime.${value}`)))),
        h('button', {type: 'button', hidden: !drafts.size && !failure, onclick: discard}, t('discard')),
        h('button.primary', {'aria-disabled': String(!changes.length || sending)}, t('apply'))));
  }
}

function whyConsoleIsReadOnly(pool) {
  if (pool.found) return t('foundHint');
  return isFramed ? t('framedHint') : h('span', `${t('readOnlyHint')} `, h('code', 'management.endpoint.threadpools.access=unrestricted'));
}

function lastingBox({lasting, source, settings}) {
  const scheduled = settings.filter(setting => isOverridden(setting) && 'schedule' in setting.layers).map(({key}) => key);
  return h('div.lasting', {'data-key': 'lasting'},
    h('strong', t('overridden')),
    h('p.muted', t('overriddenHint')),
    scheduled.length > 0 && h('p', t('scheduleWins', {keys: scheduled.join(', ')})),
    lastingSteps(lasting, source));
}

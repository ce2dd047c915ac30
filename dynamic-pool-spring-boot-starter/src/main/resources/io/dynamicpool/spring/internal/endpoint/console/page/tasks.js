import {h, redraw} from './dom.js';
import {ABSENT, count, millis, rate} from './format.js';
import {card, meter, perSecond} from './parts.js';
import {Sender} from './sender.js';
import {t} from './words.js';

const FIRST_ROWS = 10;
const CAPS = {maxRunning: 'max-running', maxQueued: 'max-queued'};
const percent = share => share == null ? ABSENT : h('div.share', `${Math.round(100 * share)}%`, meter(share, 1));
const times = part => task => task.recent[`${part}P99`] == null ? ABSENT
  : [h('span.muted', `${millis(task.recent[`${part}P50`])} / `), millis(task.recent[`${part}P99`])];

/** A total since the start; the server has only a rate. */
const tally = name => [
  task => task.now[name] ?? task.recent[name],
  task => name in task.now ? count(task.now[name]) : perSecond(task.recent[name]),
];

/** Each column has what it sorts by, and what it shows. */
const COLUMNS = {
  share: [task => task.recent.share, task => percent(task.recent.share)],
  running: [task => task.now.running, task => count(task.now.running)],
  waiting: [task => task.now.waiting, task => [task.estimated && task.now.waiting > 0 && '≈ ', count(task.now.waiting)]],
  completed: [task => task.recent.completed, task => rate(task.recent.completed)],
  failed: tally('failed'),
  rejected: tally('rejected'),
  wait: [task => task.recent.waitP99, times('wait')],
  run: [task => task.recent.runP99, times('run')],
};

const capsOf = task => Object.fromEntries(Object.entries(CAPS).map(([field, key]) => [key, String(task[field] ?? '')]));
const isCapped = task => task.maxRunning != null || task.maxQueued != null;

/** A pool's tasks by name, and the form that caps one name. */
export class Tasks {
  sortedBy = 'share';
  reversed = false;
  showsAll = false;
  /** The name whose caps are being edited, and what has been typed. */
  draft = null;

  constructor(id) {
    this.sender = new Sender(id);
  }

  view({tasks, settings, writable, pool}) {
    if (!tasks?.length) return null;
    const setting = settings.find(({key}) => key === 'tasks');
    const editable = writable && !pool.found && setting?.applies;
    const shown = this.sorted(tasks).filter((task, i) => this.showsAll || i < FIRST_ROWS || isCapped(task));
    const showAll = () => {
      this.showsAll = true;
      redraw();
    };
    return card('tasks', t('tasks'), h('span.muted', t('tasksHint')),
      h('div.scroll', {'data-key': 'table'}, h('table.tasks',
        h('thead', h('tr', this.heading('name'), Object.keys(COLUMNS).map(name => this.heading(name, 'number')), h('td'))),
        h('tbody', shown.map(task => this.row(task, editable))))),
      editable && this.draft && this.form(tasks, setting),
      shown.length < tasks.length
        && h('footer', h('button', {onclick: showAll}, t('showMore', {count: tasks.length - shown.length}))));
  }

  sorted(tasks) {
    const figure = task => COLUMNS[this.sortedBy]?.[0](task) ?? -1;
    const inOrder = [...tasks].sort((a, b) => figure(b) - figure(a) || a.name.localeCompare(b.name));
    return this.reversed ? inOrder.reverse() : inOrder;
  }

  heading(name, style = '') {
    const isSorted = name === this.sortedBy;
    const onclick = () => {
      Object.assign(this, {sortedBy: name, reversed: isSorted && !this.reversed});
      redraw();
    };
    return h(`th.${style}`, {scope: 'col', 'aria-sort': isSorted && (this.reversed === (name === 'name') ? 'descending' : 'ascending')},
      h('button.link', {onclick}, t(`task.${name}`)));
  }

  row(task, editable) {
    const {name, unseen, nearest} = task;
    const edit = () => {
      this.draft = {name, ...capsOf(task)};
      this.sender.failure = null;
      redraw();
      document.getElementById('cap-max-running').focus();
    };
    return h('tr', {'data-key': name},
      h('th', {scope: 'row'}, h('code', name),
        task.maxRunning === 0 && h('span.tag.warn', t('paused')),
        Object.entries(capsOf(task)).map(([key, value]) => value && h('span.tag', `${key} ${value}`)),
        unseen && h('span.tag.warn', nearest ? t('unseenNear', {nearest}) : t('unseen'))),
      Object.entries(COLUMNS).map(([column, [, show]]) => h(`td.number.${column}-cell`, {'data-label': t(`task.${column}`)}, show(task))),
      h('td.number', editable && name !== 'other'
        && h('button.small', {onclick: edit, 'aria-label': t('capName', {name})}, t('cap'))));
  }

  form(tasks, setting) {
    const {draft, sender} = this;
    const close = () => {
      this.draft = null;
      redraw();
      [...document.querySelectorAll('#tasks tbody tr')].find(row => row.dataset.key === draft.name)?.querySelector('button')?.focus();
    };
    const onsubmit = async event => {
      event.preventDefault();
      const caps = tasks.map(task => task.name === draft.name ? draft : {name: task.name, ...capsOf(task)})
        .map(entry => Object.fromEntries(Object.entries(entry).filter(([, value]) => value.trim())))
        .filter(entry => Object.keys(entry).length > 1);
      const hasCapsBelow = Object.entries(setting.layers).some(([layer, value]) => layer !== 'override' && value);
      if (await sender.send({tasks: caps.length || hasCapsBelow ? JSON.stringify(caps) : null})) close();
    };
    const field = key => h('label', key, h('input', {
      id: `cap-${key}`,
      value: draft[key],
      inputmode: 'numeric',
      autocomplete: 'off',
      placeholder: t('none'),
      oninput: ({target}) => draft[key] = target.value,
    }));
    return h('form.caps', {'data-key': 'caps', onsubmit},
      sender.refusal(),
      h('code', draft.name),
      Object.values(CAPS).map(field),
      h('button.primary', t('apply')),
      h('button', {type: 'button', onclick: close}, t('discard')),
      h('p.muted', t('capHint')));
  }
}

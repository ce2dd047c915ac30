import {readWorkers} from './api.js';
import {h, redraw} from './dom.js';
import {clock, failureText, millis} from './format.js';
import {card} from './parts.js';
import {t} from './words.js';

const PLATFORM = /^(java|javax|jdk|sun)\./;

/** What a pool's threads are doing. Stacks pause the JVM for a moment, so they are taken on request alone. */
export class Workers {
  /** A group of threads that is no pool passes its own way to read them. */
  constructor(id, read = readWorkers) {
    Object.assign(this, {id, read});
  }

  async take() {
    this.taking = true;
    redraw();
    try {
      Object.assign(this, {workers: await this.read(this.id), time: Date.now(), failure: null});
    } catch (failure) {
      this.failure = failure;
    }
    this.taking = false;
    redraw();
  }

  view() {
    return card('workers', t('workers'), h('button.small', {onclick: () => this.take()}, t('takeStacks')), this.body());
  }

  body() {
    const {workers, failure} = this;
    return h('div.body',
      h(`p.${failure ? 'alert' : 'muted'}`, {role: 'status'},
        this.taking ? t('loading') : failure ? failure.faults?.[0] ?? failureText(failure) : workers ? this.summary() : t('workersHint')),
      workers?.groups.map((group, i) => stack(group, `${this.time} ${i}`, i === 0)));
  }

  summary() {
    const {groups, idle, unread} = this.workers;
    const busy = groups.reduce((sum, group) => sum + group.threads.length, 0);
    return t('workersAt', {time: clock(this.time), busy, idle}) + (unread ? ` ${t('unread', {count: unread})}` : '');
  }
}

function stack({threads, longestRun, stack: frames}, key, open) {
  const own = frames.find(frame => !PLATFORM.test(frame)) ?? frames[0] ?? '';
  return h('details.stack', {'data-key': key, open},
    h('summary',
      h('span.count', `${threads.length} ×`),
      h('code', own.replace(/^([a-z]\w*\.)+/, '')),
      longestRun != null && h('span.muted', t('runningFor', {time: millis(longestRun)}))),
    h('pre', {tabindex: 0}, frames.map(frame => h(PLATFORM.test(frame) ? 'span.muted' : 'span', `${frame}\n`))),
    h('p.muted.names', threads.slice(0, 8).join(', '),
      threads.length > 8 && ` ${t('andMore', {count: threads.length - 8})}`));
}

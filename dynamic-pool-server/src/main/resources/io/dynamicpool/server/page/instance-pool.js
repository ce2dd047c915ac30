import {Failure} from '../console/api.js';
import {instanceBanners} from '../console/banners.js';
import {h} from '../console/dom.js';
import {empty} from '../console/parts.js';
import {PoolPage} from '../console/pool.js';
import {t} from '../console/words.js';
import {applicationPath, response} from './api.js';
import {followAdviceButton} from './document.js';
import {hashOf} from './routes.js';

const WAITING = {};
const MOST_TRIES = 30;
const PAUSE = 700;

/** h() takes a plain object for an element's attributes, so nothing that an instance sends may be one. */
class Reported {}

const revive = (_, value) => value && typeof value === 'object' && !Array.isArray(value)
  ? Object.setPrototypeOf(value, Reported.prototype) : value;

/** The console's page of one instance's pool, read through the server. */
export class InstancePoolPage {
  latest = WAITING;

  constructor(name, {id = '', instance = ''}) {
    Object.assign(this, {id, path: `${applicationPath(name)}/instances/${encodeURIComponent(instance)}/pool`});
    this.page = new PoolPage(id, {
      readWorkers: () => this.readWorkers(),
      adviceButtons: suggested => followAdviceButton(this.application, id, suggested),
      whyReadOnly: () => h('a', {href: hashOf(name, 'document', {pool: id})}, t('changeInDocument')),
      crumbsAndName: ({instance: {host, port}}) => [
        h('a.crumb', {href: hashOf(name)}, t('pools')),
        h('a.crumb', {href: hashOf(name, 'pool', {id})}, id),
        h('h1', {tabindex: -1}, `${host}:${port}`),
      ],
    });
  }

  title = () => this.id;

  /** Resolves to null until the instance has answered. */
  async ask(stacks) {
    const answer = await response(this.path, {id: this.id, stacks});
    const text = await answer.text().catch(() => Promise.reject(new Failure(0)));
    return answer.status === 202 ? null : JSON.parse(text, revive);
  }

  async read() {
    return this.latest = await this.ask(false) ?? this.latest;
  }

  /** The server keeps an answer for some seconds, so the stacks that are shown already do not count. */
  async readWorkers() {
    for (let tries = 0; tries < MOST_TRIES && !this.closed; tries++) {
      const answer = await this.ask(true);
      if (answer && answer.time !== this.stacksTime) {
        this.stacksTime = answer.time;
        return answer.workers;
      }
      await new Promise(resume => setTimeout(resume, PAUSE));
    }
    throw new Failure(0, [t('instanceSilent')]);
  }

  view(data, {application}) {
    this.application = application;
    return data === WAITING ? h('div.card', empty(t('askingInstance'), h('p', t('askingInstanceHint'))))
      : [instanceBanners(data), this.page.view(data)];
  }

  afterView(data) {
    if (data !== WAITING) this.page.afterView(data);
  }

  close() {
    this.closed = true;
    this.page.close();
  }
}

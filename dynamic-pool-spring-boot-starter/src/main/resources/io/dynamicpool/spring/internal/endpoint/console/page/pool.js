import {Advice} from './advice.js';
import {readPool} from './api.js';
import {Charts} from './charts.js';
import {h} from './dom.js';
import {alarmDetails, eventsOf, feed} from './events.js';
import {clock, count, limit, millis, rate} from './format.js';
import {Muting} from './muting.js';
import {badges, holdsConnections, meter, statusPill, tile} from './parts.js';
import {keysThatStopTheTuner, Settings} from './settings.js';
import {Tasks} from './tasks.js';
import {t} from './words.js';
import {Workers} from './workers.js';

const consoleTitle = ({pool}) => [h('a.crumb', {href: '#/'}, t('pools')), h('h1', {tabindex: -1}, pool.id)];

/** The page of one pool. */
export class PoolPage {
  charts = new Charts();

  /** The server's pages pass their own title and way to read stacks, and what they offer in place of overrides. */
  constructor(id, {readWorkers, adviceButtons, whyReadOnly, crumbsAndName = consoleTitle} = {}) {
    this.crumbsAndName = crumbsAndName;
    this.id = id;
    this.advice = new Advice(id, adviceButtons);
    this.settings = new Settings(id, whyReadOnly);
    this.workers = new Workers(id, readWorkers);
    this.tasks = new Tasks(id);
    this.muting = new Muting(id);
  }

  read = () => readPool(this.id);

  title = () => this.id;

  view(data) {
    const {pool} = data;
    const firing = [...data.firing].sort((a, b) => pool.firing.indexOf(a.kind) - pool.firing.indexOf(b.kind));
    Object.values(this).forEach(part => part?.sender?.follow(data));
    const events = eventsOf(data);
    return [
      h('div.title',
        this.crumbsAndName(data),
        statusPill(pool),
        badges(pool),
        keysThatStopTheTuner(data.settings).length > 0 && h('span.tag.warn', t('tunerStopped'))),
      firing.length > 0 && h('ul.firing', {'data-key': 'firing'}, firing.map(alarm => h('li', {'data-key': alarm.kind},
        h('i.glyph.alarm'),
        h('div', h('strong', t(`alarm.${alarm.kind}`)), alarm.summary, alarmDetails(alarm), this.muting.buttons(alarm.kind, data)),
        h('time.muted', clock(alarm.time))))),
      this.muting.view(data),
      poolTiles(pool),
      this.advice.view(data),
      this.tasks.view(data),
      this.charts.view(data, events),
      h('div.columns', {'data-key': 'columns'},
        this.settings.view(data),
        h('div.column', !holdsConnections(pool) && this.workers.view(), feed(events, false))),
    ];
  }

  afterOpen() {
    document.querySelector('h1')?.focus();
  }

  afterView(data) {
    this.charts.draw(data, eventsOf(data));
  }

  close() {
    this.charts.close();
  }
}

export const poolTiles = pool => holdsConnections(pool) ? connectionTiles(pool) : tiles(pool);

function connectionTiles({now}) {
  return h('div.tiles', {'data-key': 'tiles'},
    tile(t('connection.inUse'), count(now.active), {
      unit: ` / ${limit(now.maximumPoolSize)}`,
      bar: meter(now.active, now.maximumPoolSize),
      note: t('connection.open', {count: count(now.poolSize), core: count(now.corePoolSize)}),
    }),
    tile(t('connection.waiting'), count(now.queueSize), {tone: now.queueSize ? 'warn' : ''}),
    now.waitTimeOuts != null && tile(t('connection.timeOuts'), count(now.waitTimeOuts), {note: t('connection.sinceStart')}));
}

/** A figure that this sort of pool cannot give has no tile. */
function tiles({now, recent}) {
  const outOf = most => most != null && ` / ${limit(most)}`;
  const total = (value, part, some) => t(some ? `inAll.${part}` : 'inAll', {count: count(value), some: count(some)});
  const late = timeOuts => timeOuts ? t('timedOut', {count: count(timeOuts)}) : t('lastSeconds');
  const timesTasks = recent.runP99 != null || now.submitted != null;
  return h('div.tiles', {'data-key': 'tiles'},
    now.active != null && tile(t('busyThreads'), count(now.active), {
      unit: outOf(now.maximumPoolSize),
      bar: meter(now.active, now.maximumPoolSize),
      note: now.poolSize == null ? null : t(now.corePoolSize == null ? 'threadsAlive' : 'threadsOfCore',
        {count: count(now.poolSize), core: count(now.corePoolSize)}),
    }),
    now.active == null && now.poolSize != null && tile(t('chart.threads'), count(now.poolSize), {unit: outOf(now.maximumPoolSize)}),
    now.queueSize != null && tile(t('queue'), count(now.queueSize), {
      unit: now.queueCapacity === 0 ? ` ${t('handOff')}` : outOf(now.queueCapacity),
      bar: meter(now.queueSize, now.queueCapacity),
      note: now.queueSize === 0 ? t('noneWaits') : now.longestWait ? t('oldestWaits', {time: millis(now.longestWait)}) : null,
    }),
    now.completed != null && tile(t('throughput'), rate(recent.completed),
      {unit: t('perSecond'), note: total(now.completed, 'failed', now.failed)}),
    timesTasks && tile(t('waitP99'), millis(recent.waitP99), {note: late(now.waitTimeOuts)}),
    timesTasks && tile(t('runP99'), millis(recent.runP99), {note: late(now.runTimeOuts)}),
    now.rejected != null && tile(t('rejected'), rate(recent.rejected),
      {unit: t('perSecond'), note: total(now.rejected, 'dropped', now.dropped), tone: recent.rejected ? 'bad' : ''}),
    now.deadSchedules != null && tile(t('deadSchedules'), count(now.deadSchedules),
      {note: t(now.deadSchedules ? 'deadHint' : 'noneDead'), tone: now.deadSchedules ? 'bad' : ''}));
}

import {Advice} from '../console/advice.js';
import {Charts} from '../console/charts.js';
import {h} from '../console/dom.js';
import {count} from '../console/format.js';
import {List} from '../console/list.js';
import {figureCells, figureHeadings} from '../console/overview.js';
import {badges, banner, heading, isInTrouble, statusPill, TONES, troubleRank} from '../console/parts.js';
import {poolTiles} from '../console/pool.js';
import {Tasks} from '../console/tasks.js';
import {t} from '../console/words.js';
import {alarmPlaces} from './alarms.js';
import {read} from './api.js';
import {followAdviceButton} from './document.js';
import {INSTANCE_WORDS} from './instances.js';
import {plainCard, revisionName, time} from './parts.js';
import {asConsolePool, outlierText} from './pools.js';
import {hashOf, may} from './routes.js';

/** Revisions and firing alarms, as marks for the charts. Newest first. */
const eventsOf = ({revisions, alarms}) => [
  ...revisions.map(({number, time, author, note}) => ({
    time: Date.parse(time), sort: 'edit', title: `${revisionName(number)} ${note}`, edit: {origin: author, changes: []},
  })),
  ...alarms.map(alarm => ({time: Date.parse(alarm.since), sort: 'alarm', title: t(`alarm.${alarm.kind}`), alarm})),
].sort((a, b) => b.time - a.time);

/** One pool across the instances that have it. */
export class FleetPoolPage {
  charts = new Charts();

  constructor(name, {id = ''}) {
    this.id = id;
    this.hashOf = instance => hashOf(name, 'instance-pool', {id, instance});
    this.tasks = new Tasks(id);
    this.advice = new Advice(id, suggested => [
      followAdviceButton(this.application, id, suggested),
      this.adviser && h('a.button', {href: this.hashOf(this.adviser)}, t('seeWhy')),
    ]);
    this.list = new List({
      filters: {all: () => true, trouble: isInTrouble, overridden: ({overridden}) => overridden.length > 0},
      words: INSTANCE_WORDS,
      nameOf: ({address}) => address,
      textOf: ({address}) => address,
      rank: member => member.standsOut ? -1 : troubleRank(member),
      hashOf: member => this.hashOf(member.id),
      table: members => this.table(members),
    });
  }

  title = () => this.id;

  async read({application: {path}}) {
    const [data, alarms, revisions] = await Promise.all([
      read(`${path}/pool`, {id: this.id}), read(`${path}/alarms`), read(`${path}/revisions`)]);
    return {...data, pool: asConsolePool(data.pool), alarms: alarms.filter(({pool}) => pool === this.id), revisions};
  }

  view(data, {application}) {
    const {pool, alarms, tasks, instances} = data;
    const {outlier, advice, kind} = pool;
    Object.assign(this, {application, adviser: advice?.instance});
    return [
      h('div.title',
        h('a.crumb', {href: hashOf(application.name)}, t('pools')),
        h('h1', {tabindex: -1}, pool.id),
        statusPill(pool),
        badges(pool),
        h('span.muted', t('sumOf', {count: count(pool.instances)})),
        may(application, 'editor') && h('a.button.end', {href: hashOf(application.name, 'document', {pool: pool.id})}, t('editPool'))),
      alarms.length > 0 && h('ul.firing', {'data-key': 'firing'}, alarms.map(alarm => h('li', {'data-key': alarm.kind},
        h('i.glyph.alarm'),
        h('div', h('strong', t(`alarm.${alarm.kind}`)), alarm.summary, h('p.muted', alarmPlaces(alarm))),
        h('span.muted', time(alarm.since))))),
      outlier && banner('outlier', 'warn', t('oneStandsOut'),
        h('p', outlierText(outlier), ' ', h('a', {href: this.hashOf(outlier.instance)}, t('openInstance')))),
      poolTiles(pool),
      this.advice.view({pool: {advice: advice && {...advice, figures: {}}}, settings: []}),
      this.charts.view(data, eventsOf(data)),
      this.tasks.view({tasks, pool, settings: []}),
      plainCard('members', this.list.view(instances
        .map(member => ({...member, kind, firing: [], standsOut: member.id === outlier?.instance})))),
    ];
  }

  table(members) {
    return h('div.scroll', h('table.pools.members',
      h('thead', h('tr', heading('instance'), heading('status'), figureHeadings())),
      h('tbody', members.map(member => h(`tr.${TONES[member.status]}`, {'data-key': member.id},
        h('th', {scope: 'row'},
          h('a', {href: this.hashOf(member.id)}, member.address),
          member.standsOut && h('span.tag.warn', t('outlier')),
          member.onTrial ? h('span.tag.remote', t('onTrial'))
            : member.overridden.length > 0 && h('span.tag.override', {title: member.overridden.join(', ')}, t('layer.override'))),
        h('td', h(`span.pill.${TONES[member.status]}`, t(`status.${member.status}`))),
        figureCells(member))))));
  }

  afterView(data) {
    this.charts.draw(data, eventsOf(data));
  }

  close() {
    this.charts.close();
  }
}

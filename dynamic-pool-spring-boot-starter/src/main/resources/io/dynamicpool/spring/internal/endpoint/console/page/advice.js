// What size a pool should be, and why.

import {h, redraw} from './dom.js';
import {ABSENT, compact, count, millis, rate} from './format.js';
import {lastingSteps} from './lasting.js';
import {Sender} from './sender.js';
import {t} from './words.js';

const TONES = {
  'too-small': 'warn', 'too-large': 'info', 'about-right': 'good', 'cpu-bound': 'warn', downstream: 'warn', stalled: 'bad',
  starved: 'warn',
};
const perSecond = value => rate(value) + t('perSecond');
const FIGURES = {
  arrivalsPerSecond: perSecond,
  completionsPerSecond: perSecond,
  runTimeMs: millis,
  waitMs: millis,
  busyThreads: compact,
  neededThreads: count,
  targetWaitMs: millis,
  latePercent: value => `${compact(Math.round(value * 10) / 10)}%`,
  cpuTimeMs: millis,
  processors: count,
  threadCeiling: count,
};

// What a pool that does not time its tasks cannot measure.
const ESTIMATED = ['runTimeMs', 'waitMs', 'busyThreads', 'neededThreads', 'latePercent', 'threadCeiling'];

export const isMissized = ({advice}) => advice?.verdict in TONES && advice.verdict !== 'about-right';

export function verdict(advice) {
  if (!advice) return ABSENT;
  // A trap needs no load, so it would otherwise hide behind "Too little data".
  if (advice.trap && !isMissized({advice})) return h('span.verdict.info', {title: advice.trap}, t('verdict.trap'));
  return h(`span.verdict.${TONES[advice.verdict] ?? 'quiet'}`, t(`verdict.${advice.verdict}`));
}

export class Advice {
  showsSteps = false;

  /** The server's pages pass what takes the place of the buttons, as a function of the suggested values. */
  constructor(id, buttons) {
    this.buttons = buttons;
    this.sender = new Sender(id);
  }

  view({pool: {advice, found}, settings, writable, source, lastingAdvice}) {
    if (!advice) return null;
    const figures = Object.fromEntries(Object.entries(FIGURES)
      .filter(([name]) => name in advice.figures)
      .map(([name, show]) => [name, (advice.estimated && ESTIMATED.includes(name) ? '≈ ' : '') + show(advice.figures[name])]));
    const present = Object.fromEntries(settings.map(({key, value}) => [key, value]));
    return h('section.card.advice', {'data-key': 'advice', id: 'advice'},
      h('div.reasoning',
        h('div.headline', h('h2', t('advice')), verdict(advice), advice.estimated && h('span.tag', t('estimated'))),
        h('p', [advice.sentence, advice.trap].filter(Boolean).join(' ')),
        advice.verdict !== 'too-little-data' && Object.keys(figures).length > 0 && h('dl', Object.entries(figures)
          .map(([name, value]) => h('div', h('dt', t(`figure.${name}`)), h('dd', value))))),
      this.suggestion(advice, present, writable && !found),
      this.showsSteps && lastingAdvice && h('div.lasting', lastingSteps(lastingAdvice, source)));
  }

  suggestion({suggested}, present, writable) {
    const changes = Object.entries(suggested).filter(([key, value]) => value !== present[key]);
    const {sender} = this;
    const toggleSteps = () => {
      this.showsSteps = !this.showsSteps;
      redraw();
    };
    return changes.length > 0 && h('div.suggestion',
      h('dl', changes.map(([key, value]) => h('div.difference',
        h('dt', key), h('dd', h('span.before', present[key]), ' → ', h('b', value))))),
      sender.refusal(),
      h('div.buttons', this.buttons ? this.buttons(suggested) : [
        writable && h('button.small.primary', {
          'aria-disabled': String(sender.sending),
          onclick: () => sender.send(Object.fromEntries(changes)),
        }, t('apply')),
        h('button.small', {'aria-expanded': String(this.showsSteps), onclick: toggleSteps}, t('changeSource')),
      ]));
  }
}

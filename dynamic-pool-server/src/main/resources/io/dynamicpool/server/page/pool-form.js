import {h, redraw} from '../console/dom.js';
import {empty} from '../console/parts.js';
import {t} from '../console/words.js';

const FIRST_KEYS = ['core-pool-size', 'maximum-pool-size', 'queue-capacity', 'keep-alive-time', 'rejected-handler'];

/** The keys of one pool's entry as fields. The server writes their values into the draft's text. */
export class PoolForm {
  showsAll = false;

  view(draft, keys, poolIds) {
    const choosePool = ({target}) => {
      draft.choosePool(target.value.trim());
      this.typedPool = target.value;
      redraw();
    };
    const chips = poolIds.slice(0, 12).map(id => h('button.small', {
      type: 'button', 'aria-pressed': String(id === draft.pool), value: id, onclick: choosePool,
    }, id));
    return h('div.pool-form', {'data-key': 'form'},
      h('div.fields',
        h('label.field', h('span', t('pool')), h('input', {
          list: 'pool-ids',
          value: this.typedPool?.trim() === draft.pool ? this.typedPool : draft.pool,
          autocomplete: 'off',
          spellcheck: 'false',
          oninput: choosePool,
        })),
        h('datalist', {id: 'pool-ids'}, poolIds.map(id => h('option', {value: id}))),
        h('div.pills.chips', chips)),
      !draft.pool ? empty(t('choosePool'), h('p', t('choosePoolHint')))
        : draft.stated ? this.fields(draft, keys)
          : draft.isSettled ? empty(t('formNeedsGoodText')) : h('div.empty', t('loading')));
  }

  fields(draft, keys) {
    const shown = keys.filter(({key}) => this.showsAll || FIRST_KEYS.includes(key) || key in draft.stated || key in draft.values);
    const toggle = () => {
      this.showsAll = !this.showsAll;
      redraw();
    };
    return [
      h('div.keys.settings', shown.map(key => this.row(draft, key))),
      h('footer', h('button.link', {type: 'button', 'aria-expanded': String(this.showsAll), onclick: toggle},
        t(this.showsAll ? 'fewerKeys' : 'moreKeys', {count: keys.length - shown.length}))),
    ];
  }

  row(draft, {key, description, fallback, choices}) {
    const stated = draft.stated[key];
    const value = draft.values[key] ?? stated ?? '';
    const isChanged = key in draft.values;
    const isRemoved = draft.removes(key);
    const attributes = {
      id: `set-${key}`,
      value,
      'aria-describedby': `about-${key}`,
      oninput: ({target}) => {
        draft.typeValue(key, target.value);
        redraw();
      },
    };
    const toggleRemoval = () => {
      draft.toggleRemoval(key);
      redraw();
    };
    const style = isChanged ? 'changed' : '';
    return h('div', {'data-key': key},
      h('div', h('label', {for: attributes.id}, key),
        h('p.muted', {id: `about-${key}`}, description, Boolean(fallback) && ` ${t('fallback', {value: fallback})}`)),
      h('div',
        choices.length
          ? h(`select.${style}`, attributes, [...new Set(['', stated ?? '', ...choices, value])]
            .map(choice => h('option', {value: choice}, choice || t('notSet'))))
          : h(`input.${style}`, {...attributes, autocomplete: 'off', spellcheck: 'false', placeholder: t('notSet')}),
        stated != null && h('div.stated',
          h('small.muted', isChanged && t(isRemoved ? 'removedWas' : 'was', {value: stated || '""'})),
          h('button.link', {
            type: 'button', onclick: toggleRemoval, 'aria-label': t(isRemoved ? 'keepNamedKey' : 'removeNamedKey', {key}),
          }, t(isRemoved ? 'keepKey' : 'removeKey')))));
  }
}

// What the console's frame shares with that of the server's pages: polling, the theme and the language.

import {h, redraw, refetch} from './dom.js';
import {darkSystem, language, prefer, theme} from './preferences.js';
import {t} from './words.js';

const REFRESH = 2000;
const THEME_ICONS = {
  dark: 'M20 14.5A8 8 0 0 1 9.5 4a8 8 0 1 0 10.5 10.5z',
  light: 'M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5 19 19M5 19l1.5-1.5M17.5 6.5 19 5',
};

/** Returns a function that reads now, and again for as long as the page is visible. Only the latest read is shown. */
export function polling(read, show) {
  let timer;
  let turns = 0;
  async function poll(known) {
    clearTimeout(timer);
    const turn = ++turns;
    const answer = await read(known);
    if (turn !== turns) return;
    timer = setTimeout(() => document.hidden || poll(), REFRESH);
    show(answer);
  }
  document.addEventListener('visibilitychange', () => document.hidden || poll());
  return poll;
}

export function applyPreferences() {
  const root = document.documentElement;
  for (const [name, value] of [['data-theme', theme()], ['lang', language() === 'zh' ? 'zh-CN' : 'en']]) {
    // To set the language, even to the same one, restyles every row.
    if (root.getAttribute(name) !== value) root.setAttribute(name, value);
  }
}

export const brand = () => h('a.brand', {href: '#/'}, h('img', {src: new URL('logo.svg', import.meta.url), alt: ''}), 'dynamic-pool');

export function preferenceButtons() {
  const otherTheme = theme() === 'dark' ? 'light' : 'dark';
  const choose = (name, value) => () => {
    prefer(name, value);
    redraw();
    refetch();
  };
  return [
    h('button.plain', {id: 'language', onclick: choose('language', language() === 'zh' ? 'en' : 'zh')}, t('toLanguage')),
    h('button.plain', {id: 'theme', title: t(`to.${otherTheme}`), onclick: choose('theme', otherTheme)},
      h('svg', {viewBox: '0 0 24 24', 'aria-hidden': 'true'}, h('path', {d: THEME_ICONS[otherTheme]}))),
  ];
}

history.scrollRestoration = 'manual';
darkSystem.addEventListener('change', redraw);
addEventListener('keydown', event => {
  const search = document.getElementById('search');
  if (event.key === '/' && search && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
});

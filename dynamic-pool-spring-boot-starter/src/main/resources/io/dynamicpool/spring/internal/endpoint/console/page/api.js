// Every address is relative to this file's, so a context path or a proxy changes nothing.

import {language} from './preferences.js';

const here = new URL(import.meta.url);
here.username = here.password = '';
const POOLS = new URL(document.documentElement.dataset.pools, here);
const TIME_OUT = 10_000;

/** A site that frames the page could steer the reader's clicks, and no meta element can forbid that. */
export const isFramed = !sameOrigin(top);

function sameOrigin(window) {
  try {
    return window.location.origin === location.origin;
  } catch {
    return false;
  }
}

/** A failed request. Its status is 0 if nothing answered. It has the endpoint's faults, if any, also by key. */
export class Failure extends Error {
  constructor(status, faults = [], byKey = {}) {
    super(`HTTP ${status}`);
    Object.assign(this, {status, faults, byKey});
  }
}

/** Resolves to the response if it is a success, and else rejects with a Failure. */
export async function request(url, {headers, ...options} = {}) {
  const response = await fetch(url, {
    ...options,
    headers: {Accept: 'application/json', 'X-Requested-With': 'XMLHttpRequest', ...headers},
    cache: 'no-store',
    redirect: 'manual',
    signal: AbortSignal.timeout(TIME_OUT),
  }).catch(() => Promise.reject(new Failure(0)));
  if (response.type === 'opaqueredirect') throw new Failure(401);
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  throw new Failure(response.status, body?.faults, body?.byKey);
}

async function call(url, options) {
  const response = await request(url, options);
  const body = await response.json().catch(() => null);
  if (!body) throw new Failure(response.status);
  if (isFramed) body.writable = false;
  return body;
}

const poolsUrl = query => `${POOLS}?${new URLSearchParams({...query, language: language()})}`;

export const readOverview = () => call(poolsUrl({}));
export const readPool = id => call(poolsUrl({id}));
export const readWorkers = async id => (await call(poolsUrl({id, stacks: true}))).workers;
export const readGroupWorkers = async group => (await call(poolsUrl({group}))).threads?.workers;

/** Overrides each key that has a value, and ends the override of each that is null. */
export async function override(id, keys) {
  const post = csrf => call(poolsUrl({id}), {
    method: 'POST',
    headers: {'Content-Type': 'application/json', ...csrf},
    body: JSON.stringify(keys),
  });
  const csrf = await call(new URL('csrf', here));
  try {
    return await post(csrf);
  } catch (failure) {
    // Spring Security's set-up for single-page applications wants the cookie's token instead.
    const cookie = document.cookie.match(/(?:^|; )XSRF-TOKEN=([^;]+)/);
    if (!cookie || ![401, 403].includes(failure.status)) throw failure;
    return post({[Object.keys(csrf)[0] ?? 'X-XSRF-TOKEN']: cookie[1]});
  }
}

// Requests to the server. Every address is relative to this file's, so a context path or a proxy changes nothing.

import {Failure, request} from '../console/api.js';
import {language} from '../console/preferences.js';

export const ROOT = new URL('..', import.meta.url);

export const applicationPath = name => `applications/${encodeURIComponent(name)}`;

export const queryOf = values => new URLSearchParams(Object.entries(values).filter(([, value]) => value != null));

export const response = (path, query, options) =>
  request(new URL(`api/${path}?${queryOf({...query, language: language()})}`, ROOT), options);

const brokeOff = () => Promise.reject(new Failure(0));

export const read = async (path, query) => (await response(path, query)).json().catch(brokeOff);

let sessionAnswer;

/** One request at a time, as the first one of a session makes its CSRF token. */
export const readSession = () => sessionAnswer ??= read('session').finally(() => sessionAnswer = null);

export async function readDocument(application) {
  const answer = await response(`${applicationPath(application)}/document`, {}, {headers: {Accept: '*/*'}});
  return {revision: Number(answer.headers.get('ETag').match(/\d+/)[0]), text: await answer.text().catch(brokeOff)};
}

/** The body is one of json, text and form. The revision is the one that an edit replaces. */
export async function write(method, path, {query, json, text, form, revision} = {}) {
  const {csrf} = await readSession();
  const answer = await response(path, query, {
    method,
    headers: {
      [csrf.header]: csrf.token,
      ...json && {'Content-Type': 'application/json'},
      ...revision != null && {'If-Match': `"${revision}"`},
    },
    body: json ? JSON.stringify(json) : form ? queryOf(form) : text,
  });
  return answer.status === 204 ? null : answer.json().catch(brokeOff);
}

/** For what never changes, such as a revision's text. Returns a read() that asks once for each path and language. */
export function readingOnce() {
  const answers = new Map();
  return async path => {
    const key = `${language()} ${path}`;
    if (!answers.has(key)) answers.set(key, await read(path));
    return answers.get(key);
  };
}

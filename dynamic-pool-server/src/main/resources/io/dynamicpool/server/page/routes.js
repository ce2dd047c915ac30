// The addresses of the pages, and who may open them.

import {applicationPath, queryOf} from './api.js';

export const ROLES = ['viewer', 'editor', 'administrator'];

export const may = (application, role) => ROLES.indexOf(application.role) >= ROLES.indexOf(role);

/** Names that instances or users choose go into the query, as they may hold any character. */
export const hashOf = (application, page = 'pools', query = {}) =>
  `#/${applicationPath(application)}/${page}?${queryOf(query)}`.replace(/\?$/, '');

export function currentRoute() {
  const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)/);
  const [first, application, page] = path.split('/');
  const parameters = Object.fromEntries(new URLSearchParams(query));
  return first === 'applications' && application
    ? {application, page: page || 'pools', parameters}
    : {page: first || 'applications', parameters};
}

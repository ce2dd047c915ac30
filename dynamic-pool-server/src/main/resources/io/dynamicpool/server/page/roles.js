// Giving and taking roles, for the page of all users and for an application's settings.

import {t} from '../console/words.js';
import {write} from './api.js';
import {ROLES} from './routes.js';

export const ALL_APPLICATIONS = '*';

/** No role takes the present one away. */
export const setRole = ({user, application, role}) => write('PUT', 'roles', {json: {user: user.trim(), application, role}});

export const roleField = form => form.select('role', t('role'), ROLES.map(role => [role, t(`role.${role}`)]));

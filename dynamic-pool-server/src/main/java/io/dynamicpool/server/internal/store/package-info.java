/** The tables of the database. */
@NullMarked
package io.dynamicpool.server.internal.store;

import org.jspecify.annotations.NullMarked;

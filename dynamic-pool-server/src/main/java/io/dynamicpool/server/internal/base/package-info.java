/** What every part of the server uses: its settings and its refusals. */
@NullMarked
package io.dynamicpool.server.internal.base;

import org.jspecify.annotations.NullMarked;

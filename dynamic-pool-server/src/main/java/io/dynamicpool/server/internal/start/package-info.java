/** Starting the server, and its background work. */
@NullMarked
package io.dynamicpool.server.internal.start;

import org.jspecify.annotations.NullMarked;

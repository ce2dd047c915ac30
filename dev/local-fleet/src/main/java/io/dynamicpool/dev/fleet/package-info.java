/** The server and example shops as processes on loopback. */
@NullMarked
package io.dynamicpool.dev.fleet;

import org.jspecify.annotations.NullMarked;

/** The instances and what they report. */
@NullMarked
package io.dynamicpool.server.internal.fleet;

import org.jspecify.annotations.NullMarked;

/** The benchmark of the fleet server. */
@NullMarked
package io.dynamicpool.dev.scale;

import org.jspecify.annotations.NullMarked;

/** Who is calling, and what they may do. */
@NullMarked
package io.dynamicpool.server.internal.security;

import org.jspecify.annotations.NullMarked;

/** The fleet server as a source, and the client that talks to it. */
@NullMarked
package io.dynamicpool.spring.internal.source.server;

import org.jspecify.annotations.NullMarked;

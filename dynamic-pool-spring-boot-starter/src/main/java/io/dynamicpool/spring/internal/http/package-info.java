/** Outgoing HTTP with limits on time and size. */
@NullMarked
package io.dynamicpool.spring.internal.http;

import org.jspecify.annotations.NullMarked;

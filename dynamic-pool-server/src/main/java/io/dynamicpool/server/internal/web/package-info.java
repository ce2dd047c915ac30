/** The routes. */
@NullMarked
package io.dynamicpool.server.internal.web;

import org.jspecify.annotations.NullMarked;

/** Checking, publishing, approving and trying documents. */
@NullMarked
package io.dynamicpool.server.internal.change;

import org.jspecify.annotations.NullMarked;

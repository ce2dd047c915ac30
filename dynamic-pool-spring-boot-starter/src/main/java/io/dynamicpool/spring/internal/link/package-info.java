/** An instance's link to the fleet server. The server uses {@link io.dynamicpool.spring.internal.link.Report} and {@link io.dynamicpool.spring.internal.link.Reply} too. */
@NullMarked
package io.dynamicpool.spring.internal.link;

import org.jspecify.annotations.NullMarked;

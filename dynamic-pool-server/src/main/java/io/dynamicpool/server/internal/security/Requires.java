package io.dynamicpool.server.internal.security;

import io.dynamicpool.server.internal.store.Role;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The role that a route under {@code /api} needs, in the application that its path names, or else in all applications.
 * {@link Role#NONE} admits anyone who is signed in. A route without this annotation admits nobody.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Requires {
    Role value();

    /** Whether the role is needed in all applications, even if the path names one. */
    boolean everywhere() default false;
}

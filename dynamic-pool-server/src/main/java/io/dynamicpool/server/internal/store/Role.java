package io.dynamicpool.server.internal.store;

/** What a person may do with an application. Each role includes those before it. */
public enum Role {
    NONE,
    VIEWER,
    EDITOR,
    ADMINISTRATOR;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }
}

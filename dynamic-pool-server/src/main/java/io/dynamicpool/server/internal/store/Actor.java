package io.dynamicpool.server.internal.store;

/** Who does something, for the audit log. */
public record Actor(String name, String address) {
    /** No account can have these names: a local one has no capital letter, and any other has a colon. */
    public static final Actor SERVER = new Actor("Server", "");

    public static final Actor NACOS = new Actor("Nacos", "");
}

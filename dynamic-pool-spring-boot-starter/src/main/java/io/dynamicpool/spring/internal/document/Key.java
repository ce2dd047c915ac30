package io.dynamicpool.spring.internal.document;

import io.dynamicpool.core.internal.watch.PoolSampler;
import io.dynamicpool.core.settings.Setting;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import lombok.RequiredArgsConstructor;

/**
 * Every key of a document that is not a pool's {@link Setting}. The reader accepts the keys of these two tables, and
 * {@code IdeMetadataTest} generates the IDE's completion from them.
 */
@RequiredArgsConstructor
@SuppressWarnings("ImmutableEnumChecker") // Each default is an immutable value.
enum Key {
    DEFAULT_EXECUTOR(Place.LIVE, "default-executor", Map.class, "document.key.default-executor"),
    EXECUTORS(Place.LIVE, "executors", List.class, "document.key.executors"),
    ADAPTER_EXECUTORS(Place.LIVE, "adapter-executors", List.class, "document.key.adapter-executors"),
    NOTIFY_PLATFORMS(Place.LIVE, "notify-platforms", List.class, "document.key.notify-platforms"),
    CHECK_STATE_INTERVAL(
            Place.LIVE, "check-state-interval", PoolSampler.DEFAULT_INTERVAL, "document.key.check-state-interval"),
    MONITOR_ENABLE(Place.LIVE, "monitor.enable", true, "document.key.monitor-enable"),
    COLLECT_TYPES(
            Place.LIVE, "monitor.collect-types", Set.of(Monitor.CollectType.MICROMETER), "document.key.collect-types"),
    COLLECT_INTERVAL(Place.LIVE, "monitor.collect-interval", Duration.class, "document.key.collect-interval"),
    INITIAL_DELAY(Place.LIVE, "monitor.initial-delay", Duration.ZERO, "document.key.initial-delay"),
    LANGUAGE(Place.LIVE, "language", String.class, "document.key.language"),
    NOTIFY_THREADS(Place.LIVE, "notify-threads", String.class, "document.key.notify-threads"),
    DISCOVER(Place.LIVE, "discover", true, "document.key.discover"),
    WEB(Place.LIVE, "web", Map.class, "document.key.web"),
    ENABLE(Place.START, "enable", true, "document.key.enable"),
    ITEM_ID(Place.START, "item-id", String.class, "document.key.item-id"),
    CONFIG_FILE_TYPE(Place.START, "config-file-type", Format.class, "document.key.config-file-type"),
    NACOS_SERVER_ADDR(Place.START, "nacos.server-addr", String.class, "document.key.nacos-server-addr"),
    NACOS_DATA_ID(Place.START, "nacos.data-id", String.class, "document.key.nacos-data-id"),
    NACOS_GROUP(Place.START, "nacos.group", "DEFAULT_GROUP", "document.key.nacos-group"),
    NACOS_NAMESPACE(Place.START, "nacos.namespace", String.class, "document.key.nacos-namespace"),
    NACOS_USERNAME(Place.START, "nacos.username", String.class, "document.key.nacos-username"),
    NACOS_PASSWORD(Place.START, "nacos.password", String.class, "document.key.nacos-password"),
    NACOS_OPTIONAL(Place.START, "nacos.optional", false, "document.key.nacos-optional"),
    APOLLO_NAMESPACE(Place.START, "apollo.namespace", String.class, "document.key.apollo-namespace"),
    APOLLO_OPTIONAL(Place.START, "apollo.optional", false, "document.key.apollo-optional"),
    SERVER_URL(Place.START, "server.url", String.class, "document.key.server-url"),
    SERVER_TOKEN(Place.START, "server.token", String.class, "document.key.server-token"),
    SOURCE(Place.START, "source", String.class, "document.key.source"),
    LABELS(Place.START, "labels", Properties.class, "document.key.labels"),
    OPTIONAL(Place.START, "optional", false, "document.key.optional"),
    FILE(Place.START, "file", String.class, "document.key.file"),
    LAST_GOOD_DIRECTORY(Place.START, "last-good-directory", String.class, "document.key.last-good-directory"),
    ID(Place.EXECUTOR, "thread-pool-id", String.class, "document.key.id"),
    MARK(Place.FRAMEWORK, "mark", String.class, "document.key.mark"),
    POOL_KEY(Place.FRAMEWORK, "thread-pool-key", String.class, "document.key.pool-key"),
    NODES(Place.ENTRY, "nodes", String.class, "document.key.nodes"),
    ENTRY_ENABLE(Place.ADAPTED, "enable", true, "document.key.entry-enable"),
    CRON(Place.WINDOW, "cron", String.class, "document.key.cron"),
    DURATION(Place.WINDOW, "duration", Duration.class, "document.key.duration"),
    ZONE(Place.WINDOW, "zone", String.class, "document.key.zone"),
    TASK_NAME(Place.TASK, "name", String.class, "task-caps.key.name"),
    MAX_RUNNING(Place.TASK, "max-running", Integer.class, "task-caps.key.max-running"),
    MAX_QUEUED(Place.TASK, "max-queued", Integer.class, "task-caps.key.max-queued"),

    PLATFORM(Place.CHANNEL, "platform", String.class, "document.key.platform"),
    TOKEN(Place.CHANNEL, "token", String.class, "document.key.token"),
    SECRET(Place.CHANNEL, "secret", String.class, "document.key.secret"),
    URL(Place.CHANNEL, "url", String.class, "document.key.url");

    /** Where a key may stand. */
    enum Place {
        /** Under the prefix; changes live. */
        LIVE,
        /** Under the prefix; read once, from the application's own properties. */
        START,
        /** In any pool's entry. */
        ENTRY,
        /** In an entry of {@code executors}. */
        EXECUTOR,
        /** Under {@code web}, and in an entry of {@code adapter-executors}. */
        ADAPTED,
        /** In an entry of {@code adapter-executors}. */
        FRAMEWORK,
        /** In an entry of {@code schedule}. */
        WINDOW,
        /** In an entry of {@code tasks}. */
        TASK,
        /** In an entry of {@code notify-platforms}. */
        CHANNEL
    }

    final Place place;
    final String key;

    /** The default value; or the class of the values, if there is no fixed default. */
    final Object defaultOrType;

    final String descriptionCode;

    /** The keys in these places. Of a start key only the heading counts, as the source checks what is under it. */
    static List<String> in(Place... places) {
        Set<String> keys = new LinkedHashSet<>();
        for (Key key : values()) {
            if (List.of(places).contains(key.place)) {
                keys.add(key.place == Place.START ? key.key.split("\\.", 2)[0] : key.key);
            }
        }
        return List.copyOf(keys);
    }
}

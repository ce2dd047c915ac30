package io.dynamicpool.spring.internal.document;

import java.util.List;
import java.util.Map;

/** The keys of other hippo4j versions, and what each is called here. The name here wins where both are stated. */
final class Spellings {

    /** Directly under the prefix. */
    static final Map<String, String> TOP = Map.ofEntries(
            Map.entry("alarm", "default-executor.alarm"),
            Map.entry("active-alarm", "default-executor.active-alarm"),
            Map.entry("capacity-alarm", "default-executor.capacity-alarm"),
            Map.entry("alarm-interval", "default-executor.notify.interval"),
            Map.entry("receive", "default-executor.notify.receives"),
            Map.entry("receives", "default-executor.notify.receives"),
            Map.entry("collect", "monitor.enable"),
            Map.entry("collect-type", "monitor.collect-types"),
            Map.entry("collect-interval", "monitor.collect-interval"),
            Map.entry("initial-delay", "monitor.initial-delay"));

    /** In a pool's entry. */
    static final Map<String, String> POOL = Map.of(
            "notify.is-alarm", "alarm",
            "notify.active-alarm", "active-alarm",
            "notify.capacity-alarm", "capacity-alarm",
            "notify.receive", "notify.receives");

    /** In an entry of {@code notify-platforms}. */
    static final Map<String, String> PLATFORM = Map.of("secret-key", "token");

    /** The values of {@code monitor.collect-types}. */
    static final Map<String, Monitor.CollectType> COLLECT_TYPES = Map.of(
            "micrometer", Monitor.CollectType.MICROMETER,
            "metric", Monitor.CollectType.MICROMETER,
            "prometheus", Monitor.CollectType.MICROMETER,
            "taskmeters", Monitor.CollectType.TASK_METERS,
            "finehistograms", Monitor.CollectType.FINE_HISTOGRAMS,
            "log", Monitor.CollectType.LOG);

    /** The headings of the web server's entry. */
    static final List<String> WEB = List.of("web", "tomcat", "jetty", "undertow");

    /** Accepted under the prefix, and listed in the log as having no effect. */
    static final List<String> WITHOUT_EFFECT = List.of(
            "banner",
            "monitor.thread-pool-types",
            "monitor.task-buffer-size",
            "task-buffer-size",
            "es",
            "zookeeper",
            "consul",
            "etcd",
            "polaris");

    /** Accepted in {@code monitor.collect-types}, and listed in the log as having no effect. */
    static final List<String> COLLECT_TYPES_WITHOUT_EFFECT = List.of("es", "elasticsearch", "server");

    private Spellings() {}
}

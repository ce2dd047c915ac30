package io.dynamicpool.dev.soak;

import java.nio.file.Path;
import java.util.List;

/** The Java agent that an instance runs under. */
enum Agent {
    OPEN_TELEMETRY,
    TTL,
    NONE;

    List<String> jvmOptions() {
        Path jars = Path.of("dev", "scenarios", "target", "agents").toAbsolutePath();
        Path ttl = jars.resolve("transmittable-thread-local.jar");
        return switch (this) {
            // With an exporter it would call a collector.
            case OPEN_TELEMETRY ->
                List.of(
                        "-javaagent:" + jars.resolve("opentelemetry-javaagent.jar"),
                        "-Dotel.traces.exporter=none",
                        "-Dotel.metrics.exporter=none",
                        "-Dotel.logs.exporter=none");
            case TTL -> List.of("-javaagent:" + ttl, "-Xbootclasspath/a:" + ttl);
            case NONE -> List.of();
        };
    }
}

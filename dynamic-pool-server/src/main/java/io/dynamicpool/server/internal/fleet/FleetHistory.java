package io.dynamicpool.server.internal.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.core.internal.history.History;
import io.dynamicpool.core.internal.history.Series;
import io.dynamicpool.server.internal.store.Application;
import io.dynamicpool.server.internal.store.Catalog;
import io.dynamicpool.spring.internal.endpoint.Names;
import io.dynamicpool.spring.internal.link.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The last half hour of each pool's totals. It is in the database, so every server draws the same charts after a restart too. */
@Component
@RequiredArgsConstructor
public final class FleetHistory {
    private static final int MOST_POOLS_PER_APPLICATION = 2 * Report.MOST_POOLS;

    /** The series that come from a pool's present figures, and those figures. The other series have the names of its recent ones. */
    private static final Map<String, String> LEVELS = Map.of(
            "threads",
            "poolSize",
            "active",
            "active",
            "core",
            "corePoolSize",
            "maximum",
            "maximumPoolSize",
            "queue",
            "queueSize",
            "capacity",
            "queueCapacity");

    private static final List<String> SERIES =
            Stream.of(Series.values()).map(Names::field).toList();

    private final JdbcTemplate batches;
    private final JdbcClient jdbc;
    private final JsonMapper json;
    private final Fleet fleet;
    private final Catalog catalog;

    /** Adds one point for each pool. */
    public void record() {
        long now = System.currentTimeMillis();
        List<Object[]> rows = new ArrayList<>();
        for (Application application : catalog.applications()) {
            FleetPool.allOf(fleet.live(application.name())).stream()
                    .limit(MOST_POOLS_PER_APPLICATION)
                    .forEach(pool -> rows.add(
                            new Object[] {key(application.name(), pool.id()), now, json.writeValueAsString(point(pool))
                            }));
        }
        batches.batchUpdate("INSERT INTO pool_point (pool, made_at, figures) VALUES (?, ?, ?)", rows);
        jdbc.sql("DELETE FROM pool_point WHERE made_at < ?")
                .param(now - History.LENGTH.toMillis())
                .update();
    }

    private static Map<String, Number> point(FleetPool pool) {
        Map<String, Number> point = new TreeMap<>(pool.recent());
        point.keySet().retainAll(SERIES);
        Map<String, Number> now = pool.now();
        LEVELS.forEach((series, figure) -> point.compute(series, (_, _) -> now.get(figure)));
        return point;
    }

    /** One list for each series, as the console's charts take them. */
    public Map<String, List<@Nullable Number>> of(String application, String pool) {
        List<@Nullable Number> times = new ArrayList<>();
        List<JsonNode> points = new ArrayList<>();
        jdbc.sql("SELECT made_at, figures FROM pool_point WHERE pool = ? ORDER BY made_at")
                .param(key(application, pool))
                .query((RowCallbackHandler) row -> {
                    times.add(row.getLong(1));
                    points.add(json.readTree(row.getString(2)));
                });
        Map<String, List<@Nullable Number>> columns = new LinkedHashMap<>();
        columns.put("time", times);
        for (String series : SERIES) {
            if (points.stream().anyMatch(point -> point.has(series))) {
                List<@Nullable Number> column = new ArrayList<>();
                points.forEach(point ->
                        column.add(point.has(series) ? point.path(series).numberValue() : null));
                columns.put(series, column);
            }
        }
        return columns;
    }

    private static String key(String application, String pool) {
        return UUID.nameUUIDFromBytes((application + "/" + pool).getBytes(UTF_8))
                .toString();
    }
}

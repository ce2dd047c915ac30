package io.dynamicpool.spring.internal.endpoint;

import io.dynamicpool.core.internal.history.Point;
import io.dynamicpool.core.internal.history.Series;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Converts a history into one list per series, the format that charts use. */
public final class Columns {
    private Columns() {}

    /** {@code time} is in epoch milliseconds. A gap is null, and a series that is all gaps is left out. */
    static Map<String, List<@Nullable Number>> of(List<Point> points) {
        Map<String, List<@Nullable Number>> columns = new LinkedHashMap<>();
        List<@Nullable Number> times = new ArrayList<>();
        points.forEach(point -> times.add(point.time().toEpochMilli()));
        columns.put("time", times);
        for (Series series : Series.values()) {
            List<@Nullable Number> column = column(points, series);
            if (column.stream().anyMatch(Objects::nonNull)) {
                columns.put(Names.field(series), column);
            }
        }
        return columns;
    }

    static List<@Nullable Number> column(List<Point> points, Series series) {
        List<@Nullable Number> column = new ArrayList<>();
        for (Point point : points) {
            OptionalDouble value = point.get(series);
            column.add(value.isPresent() ? rounded(value.getAsDouble()) : null);
        }
        return column;
    }

    /** Rounds to three decimals. A whole number is returned without decimals. */
    public static Number rounded(double value) {
        long thousandths = Math.round(value * 1000);
        if (thousandths % 1000 == 0) {
            return thousandths / 1000;
        }
        return thousandths / 1000.0;
    }
}

package io.dynamicpool.spring.internal.source;

import io.dynamicpool.core.source.ConfigSource;
import io.dynamicpool.spring.internal.refresh.WatchedSource;
import io.dynamicpool.spring.internal.source.cloud.ConfigCenterProperties;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.PropertySource;

/**
 * The source that the application's own properties and beans select.
 *
 * @param watched null if there is no source
 * @param isLocal whether a property source belongs to the application's local layer
 */
public record SourceChoice(@Nullable WatchedSource watched, Predicate<PropertySource<?>> isLocal) {

    public static SourceChoice of(SourceContext context, ConfigCenterProperties center, @Nullable ConfigSource bean) {
        WatchedSource watched = new SourceFactories(context).create(center, bean);
        return new SourceChoice(
                watched,
                source -> !center.isSuperseded(source)
                        && (watched == null || !watched.duplicates().test(source)));
    }
}

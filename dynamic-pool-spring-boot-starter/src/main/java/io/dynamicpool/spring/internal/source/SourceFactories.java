package io.dynamicpool.spring.internal.source;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.source.ConfigSource;
import io.dynamicpool.core.source.FileConfigSource;
import io.dynamicpool.spring.document.DynamicThreadPoolProperties;
import io.dynamicpool.spring.internal.document.DocumentReader;
import io.dynamicpool.spring.internal.document.EditDistance;
import io.dynamicpool.spring.internal.document.Format;
import io.dynamicpool.spring.internal.refresh.LastGoodCopy;
import io.dynamicpool.spring.internal.refresh.StartRefusedException;
import io.dynamicpool.spring.internal.refresh.WatchedSource;
import io.dynamicpool.spring.internal.source.apollo.ApolloNamespace;
import io.dynamicpool.spring.internal.source.apollo.ApolloSource;
import io.dynamicpool.spring.internal.source.cloud.AlibabaSettings;
import io.dynamicpool.spring.internal.source.cloud.ConfigCenter;
import io.dynamicpool.spring.internal.source.cloud.ConfigCenterProperties;
import io.dynamicpool.spring.internal.source.cloud.NacosKeys;
import io.dynamicpool.spring.internal.source.server.ServerClient;
import io.dynamicpool.spring.internal.source.server.ServerConfigSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.core.env.PropertySource;

/** Has a factory method for each kind of source. It loads without the Nacos adapter and without Apollo's client. */
final class SourceFactories {

    private final SourceContext context;
    private final Map<String, String> nacosKeys;

    SourceFactories(SourceContext context) {
        this.context = context;
        this.nacosKeys = NacosKeys.read(context.environment(), DynamicThreadPoolProperties.PREFIX + ".nacos");
    }

    /** The bean, else the source that a key names, else Spring Cloud's, else the server. The source is not started. */
    @Nullable
    WatchedSource create(ConfigCenterProperties center, @Nullable ConfigSource bean) {
        // Refuses an unknown config-file-type, also if the chosen source does not use it.
        context.format("");
        String source = context.text("source");
        if (source.equalsIgnoreCase("none")) {
            return null;
        }
        checkKeysUnder("server");
        Optional<ServerClient> server = ServerClient.of(context.environment());
        if (server.isEmpty()
                && (source.equalsIgnoreCase("server")
                        || !context.text("server.token").isEmpty())) {
            throw StartRefusedException.local(
                    "server.url is missing; set it to the server's address, as in https://host:port");
        }
        if (source.equalsIgnoreCase("server")) {
            return server(server.orElseThrow());
        }
        if (!source.isEmpty()) {
            throw StartRefusedException.local(
                    "source " + Text.of(source)
                            + " is not known; use none or server, or remove it and set file, nacos.data-id or apollo.namespace");
        }
        if (bean != null) {
            return ofBean(bean);
        }
        checkKeysUnder("apollo");
        List<Factory> named = Stream.of(
                        new Factory("file", context.text("file"), this::file),
                        new Factory(
                                "nacos",
                                nacosKey("dataId") + nacosKey("serverAddr") + nacosKey("endpoint"),
                                this::nacos),
                        new Factory("apollo", context.text("apollo.namespace"), this::apollo))
                .filter(factory -> !factory.stated.isEmpty())
                .toList();
        if (named.size() > 1) {
            throw StartRefusedException.local(named.get(0).key + " and " + named.get(1).key
                    + " are both set; remove one, as one source is watched");
        }
        if (named.isEmpty()) {
            return center.isInUse()
                    ? springCloud(center)
                    : server.map(this::server).orElse(null);
        }
        return named.get(0).create.get();
    }

    /** A source that is chosen if anything is stated for its key. */
    private record Factory(String key, String stated, Supplier<WatchedSource> create) {}

    /** The application's own bean replaces the file or Nacos document that the keys name. */
    private WatchedSource ofBean(ConfigSource bean) {
        String name = context.text("file").isEmpty() ? nacosKey("dataId") : context.text("file");
        return context.watch(bean, context.format(name).orElse(Format.YAML), "nacos.optional", source -> false);
    }

    /** A watched file, which {@code spring.config.import} may name too. */
    private WatchedSource file() {
        Path path = Path.of(context.text("file"));
        Format format = context.format(context.text("file")).orElse(Format.YAML);
        Predicate<PropertySource<?>> imported = source -> Stream.of(path, path.toAbsolutePath())
                .anyMatch(each -> source.getName().startsWith("Config resource 'file [" + each.normalize() + "]'"));
        return context.watch(new FileConfigSource(path), format, "nacos.optional", imported);
    }

    private WatchedSource nacos() {
        if (!context.hasClass("io.dynamicpool.nacos.NacosConfigSource")
                || !context.hasClass("com.alibaba.nacos.api.NacosFactory")) {
            throw StartRefusedException.local(
                    "nacos is set, but dynamic-pool-nacos-adapter or nacos-client is excluded; add it back, or use file");
        }
        AlibabaSettings alibaba = new AlibabaSettings(context.environment(), context.classLoader());
        Map<String, String> defaults = alibaba.defaults(
                nacosKey("serverAddr") + nacosKey("endpoint"),
                !nacosKey("username").isEmpty());
        String dataId = nacosKey("dataId");
        String namespace =
                nacosKey("namespace").isEmpty() ? defaults.getOrDefault("namespace", "") : nacosKey("namespace");
        return context.watch(
                NacosSources.create(nacosKeys, defaults, context.classLoader()),
                context.format(dataId)
                        .or(() -> Format.named(alibaba.text("fileExtension")))
                        .orElse(Format.YAML),
                "nacos.optional",
                alibaba.madeFrom(namespace, nacosKey("group"), dataId));
    }

    private String nacosKey(String key) {
        return nacosKeys.getOrDefault(key, "").strip();
    }

    private WatchedSource server(ServerClient client) {
        return context.watch(
                new ServerConfigSource(client), context.format("").orElse(Format.YAML), "optional", source -> false);
    }

    private void checkKeysUnder(String heading) {
        var keys = context.bind(heading, Bindable.mapOf(String.class, String.class));
        for (String key : keys.orElse(Map.of()).keySet()) {
            String nearest = EditDistance.nearest(key, DocumentReader.keysUnder(heading));
            if (EditDistance.distance(key, nearest) > 0) {
                throw StartRefusedException.local(heading + "." + Text.of(key) + " is not a known key; the nearest is "
                        + heading + "." + nearest);
            }
        }
    }

    private WatchedSource apollo() {
        if (!context.hasClass("com.ctrip.framework.apollo.ConfigService")) {
            throw StartRefusedException.local(
                    "apollo is set, but Apollo's client is missing; add com.ctrip.framework.apollo:apollo-client");
        }
        var namespace = ApolloNamespace.of(context.text("apollo.namespace"), context.text("config-file-type"));
        return context.watch(new ApolloSource(namespace), namespace.format(), "apollo.optional", namespace::isOriginOf)
                .withVerbatim(false);
    }

    /** It is optional, as Spring Cloud itself fails if a required center is down. */
    private WatchedSource springCloud(ConfigCenterProperties center) {
        LastGoodCopy copy = context.lastGoodCopy("Spring Cloud " + center.fingerprint());
        ConfigSource source = center.newSource(copy.exists());
        return new WatchedSource(source, Format.YAML, copy, true, ConfigCenter::isFromAnyCenter, false);
    }
}

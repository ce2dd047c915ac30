package io.dynamicpool.server.internal.base;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * The server's own keys.
 *
 * @param reportInterval how often each instance reports
 * @param goneAfter how long an instance may be silent. A trial's overrides outlast a silent server for as long.
 * @param forgetAfter how long an instance that is gone stays in the list
 * @param nacos the Nacos servers that may hold documents, by a name of the operator's choice
 */
@ConfigurationProperties("dynamic-pool")
public record ServerSettings(
        Path dataDirectory,
        @DefaultValue("5s") Duration reportInterval,
        @DefaultValue("20s") Duration goneAfter,
        @DefaultValue("10m") Duration forgetAfter,
        @DefaultValue Map<String, NacosConnection> nacos) {

    public ServerSettings {
        if (reportInterval.toMillis() < 100 || goneAfter.compareTo(reportInterval.multipliedBy(3)) < 0) {
            throw new IllegalArgumentException(
                    "report-interval must be at least 100ms, and gone-after at least three times as long");
        }
    }

    public record NacosConnection(
            String serverAddr,
            @DefaultValue("") String namespace,
            @DefaultValue("") String username,
            @DefaultValue("") String password) {
        public NacosConnection {
            Assert.hasText(serverAddr, "server-addr is missing; set it to host:port");
        }

        @Override
        public String toString() {
            return "NacosConnection[" + serverAddr + "]";
        }
    }
}

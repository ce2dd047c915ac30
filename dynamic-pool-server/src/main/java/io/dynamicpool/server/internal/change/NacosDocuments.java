package io.dynamicpool.server.internal.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.nacos.api.NacosFactory;
import com.alibaba.nacos.api.PropertyKeyConst;
import com.alibaba.nacos.api.config.ConfigService;
import com.alibaba.nacos.api.config.listener.AbstractListener;
import com.alibaba.nacos.api.exception.NacosException;
import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.base.ServerSettings;
import io.dynamicpool.server.internal.store.Application;
import io.dynamicpool.spring.internal.document.Format;
import io.dynamicpool.spring.internal.endpoint.Names;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import lombok.RequiredArgsConstructor;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.util.DigestUtils;

/** Reads and writes documents in the Nacos servers that the server's own configuration names. */
@Component
@RequiredArgsConstructor
public final class NacosDocuments implements AutoCloseable {
    private static final long READ_TIME_OUT_MILLIS = 3000;
    private static final Pattern NAME = Pattern.compile("[\\w.:-]{1,128}");

    private final ServerSettings settings;
    private final Map<String, ConfigService> clients = new ConcurrentHashMap<>();
    private final AbstractListener ignoring = new AbstractListener() {
        @Override
        public void receiveConfigInfo(String text) {}
    };

    /** Empty text if there is no such document. */
    String read(Application.NacosLocation at) {
        try {
            // Unlike getConfig, this fails in an outage, and never gives the client's old copy from the disk.
            return Objects.requireNonNullElse(
                    client(at).getConfigAndSignListener(at.dataId(), at.group(), READ_TIME_OUT_MILLIS, ignoring), "");
        } catch (NacosException e) {
            throw unavailable(at, e);
        }
    }

    /** Returns false if Nacos has another text than the expected one, or refuses. Where it has no document, any expectation holds. */
    boolean replace(Application.NacosLocation at, String expected, String text, Format format) {
        try {
            return client(at)
                    .publishConfigCas(
                            at.dataId(),
                            at.group(),
                            text,
                            DigestUtils.md5DigestAsHex(expected.getBytes(UTF_8)),
                            Names.value(format));
        } catch (NacosException e) {
            throw unavailable(at, e);
        }
    }

    private ConfigService client(Application.NacosLocation at) {
        ServerSettings.NacosConnection connection = settings.nacos().get(at.connection());
        if (connection == null) {
            throw Refusal.badRequest("fleet.no-nacos", at.connection());
        }
        if (!NAME.matcher(at.group()).matches() || !NAME.matcher(at.dataId()).matches()) {
            throw Refusal.badRequest("fleet.bad-nacos-name");
        }
        return clients.computeIfAbsent(at.connection(), _ -> {
            try {
                return NacosFactory.createConfigService(properties(connection));
            } catch (NacosException e) {
                throw unavailable(at, e);
            }
        });
    }

    private static Properties properties(ServerSettings.NacosConnection connection) {
        Properties properties = new Properties();
        properties.setProperty(PropertyKeyConst.SERVER_ADDR, connection.serverAddr());
        properties.setProperty(PropertyKeyConst.USERNAME, connection.username());
        properties.setProperty(PropertyKeyConst.PASSWORD, connection.password());
        // Servers of all versions take the empty id for the public namespace.
        properties.setProperty(
                PropertyKeyConst.NAMESPACE, connection.namespace().equals("public") ? "" : connection.namespace());
        return properties;
    }

    /** The exception's text may hold an access token, so only its code is given. */
    private static Refusal unavailable(Application.NacosLocation at, NacosException e) {
        return Refusal.of(HttpStatus.SERVICE_UNAVAILABLE, "fleet.nacos-failed", at.connection(), e.getErrCode());
    }

    @Override
    public void close() throws NacosException {
        for (ConfigService client : clients.values()) {
            client.shutDown();
        }
    }
}

package io.dynamicpool.spring.internal.source.server;

import io.dynamicpool.core.message.Message;
import io.dynamicpool.spring.document.DynamicThreadPoolProperties;
import io.dynamicpool.spring.internal.http.BoundedHttp;
import io.dynamicpool.spring.internal.http.WebAddress;
import io.dynamicpool.spring.internal.refresh.StartRefusedException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;

/** Calls the fleet server with the application's token. */
public final class ServerClient {
    private static final String KEY = DynamicThreadPoolProperties.PREFIX + ".server";
    private static final Duration CONNECT_TIME_OUT = Duration.ofSeconds(3);

    private final String url;
    private final String token;
    private final BoundedHttp http = new BoundedHttp(CONNECT_TIME_OUT);

    /** @throws StartRefusedException if the address or the token is malformed. The message shows neither. */
    public ServerClient(String url, String token) {
        this.url = StringUtils.trimTrailingCharacter(url.strip(), '/');
        this.token = token.strip();
        if (!isPlainWebAddress(this.url)) {
            throw StartRefusedException.local(
                    "server.url is missing or no web address; write it as https://host:port, without a password or a query");
        }
        if (!this.token.matches("[!-~]{1,200}")) {
            throw StartRefusedException.local(
                    "server.token is missing or has a character that no token has; copy it from the server");
        }
    }

    /** Empty if {@code server.url} is not set, or if {@code source} is {@code none}. */
    public static Optional<ServerClient> of(Environment environment) {
        if (!isConfigured(environment)) {
            return Optional.empty();
        }
        Binder binder = Binder.get(environment);
        return Optional.of(new ServerClient(text(binder, KEY + ".url"), text(binder, KEY + ".token")));
    }

    public static boolean isConfigured(Environment environment) {
        Binder binder = Binder.get(environment);
        return !text(binder, KEY + ".url").isEmpty()
                && !text(binder, DynamicThreadPoolProperties.PREFIX + ".source").equalsIgnoreCase("none");
    }

    private static String text(Binder binder, String key) {
        return binder.bind(key, String.class).orElse("").strip();
    }

    private static boolean isPlainWebAddress(String url) {
        return WebAddress.parse(url)
                .filter(address -> address.getRawUserInfo() == null
                        && address.getRawQuery() == null
                        && address.getRawFragment() == null)
                .isPresent();
    }

    public Message name() {
        return Message.of("link.name", url);
    }

    public HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url + path)).header("Authorization", "Bearer " + token);
    }

    /** Returns an answer with the status 200 or 304. */
    public BoundedHttp.Response send(HttpRequest.Builder request, Duration timeOut, int mostBytes)
            throws Failure, InterruptedException {
        BoundedHttp.Response response;
        try {
            response = http.send(request.build(), timeOut, mostBytes);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new Failure(Message.of("link.unreachable", cause.toString().replace(token, "***")), false);
        } catch (TimeoutException e) {
            throw new Failure(Message.of("link.no-answer", timeOut), false);
        }
        return switch (response.status()) {
            case 200, 304 -> response;
            case 401 -> throw new Failure(Message.of("link.token-refused"), true);
            case 413 -> throw new Failure(Message.of("link.too-large"), false);
            case 429 -> throw new Failure(Message.of("link.too-many"), false);
            default -> throw new Failure(Message.of("link.status", response.status()), false);
        };
    }

    public void release() {
        http.release();
    }

    /** A call that gave no usable answer. */
    public static final class Failure extends Exception {
        private static final long serialVersionUID = 1L;

        public final Message reason;
        final boolean tokenRefused;

        public Failure(Message reason, boolean tokenRefused) {
            super(reason.toString());
            this.reason = reason;
            this.tokenRefused = tokenRefused;
        }
    }
}

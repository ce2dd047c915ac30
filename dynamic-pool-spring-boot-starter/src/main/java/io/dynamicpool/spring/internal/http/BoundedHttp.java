package io.dynamicpool.spring.internal.http;

import java.io.ByteArrayOutputStream;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/** Sends requests with a time limit on the whole exchange, and keeps only the start of each answer. */
@RequiredArgsConstructor
public final class BoundedHttp {
    private final Duration connectTimeOut;
    private @Nullable HttpClient client;

    /** An answer of any status. */
    public record Response(int status, HttpHeaders headers, ByteArrayOutputStream body) {}

    /** The body is cut off soon after {@code mostBytes}, so one that was too long is longer than that. */
    public Response send(HttpRequest request, Duration timeOut, int mostBytes)
            throws ExecutionException, TimeoutException, InterruptedException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> exchange = client().sendAsync(
                        request,
                        HttpResponse.BodyHandlers.ofByteArrayConsumer(part ->
                                part.filter(bytes -> body.size() <= mostBytes).ifPresent(body::writeBytes)));
        try {
            HttpResponse<Void> answer = exchange.get(timeOut.toMillis(), TimeUnit.MILLISECONDS);
            return new Response(answer.statusCode(), answer.headers(), body);
        } finally {
            // Closes the connection of an exchange that is still under way.
            exchange.cancel(true);
        }
    }

    /** Created lazily, because the client starts a thread. It does not follow redirects. */
    private synchronized HttpClient client() {
        if (client == null) {
            client = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(connectTimeOut)
                    .build();
        }
        return client;
    }

    /** Java 17's client cannot be closed; its daemon thread ends once nothing refers to it. */
    public synchronized void release() {
        client = null;
    }
}

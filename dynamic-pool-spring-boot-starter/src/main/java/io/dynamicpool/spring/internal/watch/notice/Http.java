package io.dynamicpool.spring.internal.watch.notice;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.spring.internal.http.BoundedHttp;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;

/** Posts JSON with a time limit on the whole exchange, and keeps only the start of the answer. */
final class Http {

    private static final int LONGEST_ANSWER = 16_384;

    private final Duration timeOut;
    private final BoundedHttp client;

    Http(Duration timeOut) {
        this.timeOut = timeOut;
        this.client = new BoundedHttp(timeOut);
    }

    /** An answer of any status. */
    record Answer(int status, String body, Duration retryAfter) {

        /** @param redact takes the channel's secrets out of a text */
        void requireSuccess(UnaryOperator<String> redact) throws SendFailure {
            if (status / 100 != 2) {
                // Slack's error body is one word. A longer body is omitted: it may be a page that repeats the URL.
                String word = body.matches("[a-z_]{1,60}") ? " " + redact.apply(body) : "";
                throw new SendFailure(
                        "HTTP " + status + word, status >= 500 || status == 408 || status == 429, retryAfter);
            }
        }
    }

    /**
     * Fails only if no answer comes.
     *
     * @param redact takes the channel's secrets out of a text
     */
    Answer exchange(String url, String json, Map<String, String> headers, UnaryOperator<String> redact)
            throws SendFailure, InterruptedException {
        HttpRequest.Builder request;
        try {
            request = HttpRequest.newBuilder(URI.create(url))
                    .header("Content-Type", "application/json; charset=utf-8")
                    .POST(HttpRequest.BodyPublishers.ofString(json));
            headers.forEach(request::header);
        } catch (IllegalArgumentException e) {
            throw new SendFailure("the url or token has a character that does not belong there", false);
        }
        try {
            BoundedHttp.Response answer = client.send(request.build(), timeOut, LONGEST_ANSWER);
            return new Answer(answer.status(), answer.body().toString(UTF_8), retryAfter(answer.headers()));
        } catch (ExecutionException e) {
            throw new SendFailure(redact.apply(SendFailure.reason(Objects.requireNonNullElse(e.getCause(), e))), true);
        } catch (TimeoutException e) {
            throw new SendFailure("no answer within " + Text.of(timeOut), true);
        }
    }

    private static Duration retryAfter(HttpHeaders headers) {
        return Duration.ofSeconds(headers.firstValue("Retry-After")
                .filter(value -> value.matches("\\d{1,9}"))
                .map(Long::parseLong)
                .orElse(0L));
    }

    void release() {
        client.release();
    }
}

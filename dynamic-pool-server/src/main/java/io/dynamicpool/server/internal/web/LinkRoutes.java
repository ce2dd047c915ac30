package io.dynamicpool.server.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.base.ServerSettings;
import io.dynamicpool.server.internal.change.Trials;
import io.dynamicpool.server.internal.fleet.HeldRequests;
import io.dynamicpool.server.internal.fleet.Intake;
import io.dynamicpool.server.internal.fleet.NoticeGroups;
import io.dynamicpool.server.internal.fleet.Questions;
import io.dynamicpool.server.internal.fleet.Relay;
import io.dynamicpool.server.internal.security.SecurityConfiguration;
import io.dynamicpool.server.internal.store.Application;
import io.dynamicpool.server.internal.store.Catalog;
import io.dynamicpool.server.internal.store.Servers;
import io.dynamicpool.server.internal.store.Tokens;
import io.dynamicpool.spring.internal.link.Reply;
import io.dynamicpool.spring.internal.link.Report;
import io.dynamicpool.spring.internal.source.server.ServerConfigSource;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lombok.RequiredArgsConstructor;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** What instances call. A token names one application, and nothing here changes a document. */
@RestController
@RequiredArgsConstructor
final class LinkRoutes {
    private static final MediaType TEXT = new MediaType(MediaType.TEXT_PLAIN, UTF_8);
    private static final Pattern TAG = Pattern.compile("(?:W/)?(\"(\\d{1,18})-[0-9a-f]+\")");

    private final Catalog catalog;
    private final Tokens tokens;
    private final Servers servers;
    private final Intake intake;
    private final HeldRequests waiting;
    private final Relay relay;
    private final NoticeGroups notices;
    private final Questions questions;
    private final Trials trials;
    private final ServerSettings settings;

    @PostMapping(Report.PATH)
    ResponseEntity<String> report(HttpServletRequest request) throws IOException, InterruptedException {
        Application application = application(request);
        String name = application.name();
        Intake.Received received = intake.receive(name, request.getInputStream());
        relay.pass(name, received.gzipped());
        Report report = received.report();
        Reply reply = new Reply(
                settings.reportInterval(),
                notices.isOn(name),
                notices.decide(name, report),
                trials.forInstance(application, report),
                questions.open(name, report.instance().id()));
        return ResponseEntity.ok().contentType(TEXT).body(reply.write());
    }

    /** With {@code If-None-Match}, the answer waits until the document differs from that one. */
    @GetMapping(ServerConfigSource.PATH)
    void document(HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException, ExecutionException {
        String held = request.getHeader(HttpHeaders.IF_NONE_MATCH);
        Matcher known =
                TAG.matcher(Objects.requireNonNullElse(held, String.valueOf(request.getHeader("X-Known-Revision"))));
        Application application = application(request);
        if (known.matches() && application.revision() < Long.parseLong(known.group(2))) {
            // Another server has been quicker. Only if the database is behind too, as after a restore, does the
            // instance go back.
            requireDatabase();
            catalog.refresh();
        }
        CompletableFuture<Boolean> edit = catalog.nextEdit(application.name());
        if (held != null && known.matches() && known.group(1).equals(tag(application(request)))) {
            String name = application.name();
            if (!waiting.tryEnter(name)) {
                response.setHeader(HttpHeaders.RETRY_AFTER, "2");
                response.setStatus(HttpServletResponse.SC_NOT_MODIFIED);
                return;
            }
            try {
                edit.get(ServerConfigSource.HOLD.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                response.setStatus(HttpServletResponse.SC_NOT_MODIFIED);
                return;
            } finally {
                waiting.leave(name);
            }
        }
        // The token may have been deleted during the wait.
        application = application(request);
        byte[] text = catalog.document(application).getBytes(UTF_8);
        response.setContentType(TEXT.toString());
        response.setHeader("X-Revision", tag(application));
        response.setContentLength(text.length);
        response.getOutputStream().write(text);
    }

    private static String tag(Application application) {
        return "\"" + application.revision() + "-" + Long.toHexString(application.hash()) + "\"";
    }

    private Application application(HttpServletRequest request) {
        Supplier<Refusal> refusal = () -> Refusal.of(HttpStatus.UNAUTHORIZED, "fleet.wrong-credentials");
        String token = SecurityConfiguration.bearerToken(request).orElseThrow(refusal);
        return catalog.applicationOfToken(token).orElseGet(() -> {
            // Another server may have just made it. An instance gives up its start on a refusal, so none is given on a
            // guess.
            requireDatabase();
            if (tokens.owner(Tokens.Owner.APPLICATION, token).isPresent()) {
                catalog.refresh();
            }
            return catalog.applicationOfToken(token).orElseThrow(refusal);
        });
    }

    private void requireDatabase() {
        if (!servers.reachesDatabase()) {
            throw Refusal.of(HttpStatus.SERVICE_UNAVAILABLE, "fleet.no-database");
        }
    }
}

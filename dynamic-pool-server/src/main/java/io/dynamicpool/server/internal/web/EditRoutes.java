package io.dynamicpool.server.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.core.source.ConfigSource;
import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.change.Edits;
import io.dynamicpool.server.internal.fleet.Intake;
import io.dynamicpool.server.internal.security.Caller;
import io.dynamicpool.server.internal.security.Requires;
import io.dynamicpool.server.internal.store.Application;
import io.dynamicpool.server.internal.store.Role;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lombok.RequiredArgsConstructor;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Changing an application's document. Each request names the revision that it replaces, in {@code If-Match}. */
@RestController
@RequestMapping("/api/applications/{application}")
@RequiredArgsConstructor
final class EditRoutes {
    /** A proxy that compresses makes a tag weak, and people leave out the quotes. */
    private static final Pattern TAG = Pattern.compile("(?:W/)?\"?(\\d{1,18})\"?");

    private final Edits edits;

    @PutMapping("/document")
    @Requires(Role.EDITOR)
    ResponseEntity<Edits.Result> publish(
            @RequestAttribute Application application, @RequestAttribute Caller caller, HttpServletRequest request)
            throws IOException {
        String text = body(request);
        return answer(edits.publish(edit(application, caller, request), text));
    }

    @PostMapping("/revisions/{number}/restore")
    @Requires(Role.EDITOR)
    ResponseEntity<Edits.Result> restore(
            @RequestAttribute Application application,
            @PathVariable long number,
            @RequestAttribute Caller caller,
            HttpServletRequest request) {
        return answer(edits.restore(edit(application, caller, request), number));
    }

    @PostMapping("/trials")
    @Requires(Role.EDITOR)
    ResponseEntity<Edits.Result> tryOut(
            @RequestAttribute Application application, @RequestAttribute Caller caller, HttpServletRequest request)
            throws IOException {
        String text = body(request);
        String instances = Objects.requireNonNullElse(request.getParameter("instances"), "1");
        String duration = Objects.requireNonNullElse(request.getParameter("duration"), "5m");
        if (!instances.matches("\\d{1,6}") || !duration.matches("\\d{1,6}[smh]")) {
            throw Refusal.badRequest("fleet.bad-parameter", List.of("instances", "duration"));
        }
        return answer(edits.tryOut(
                edit(application, caller, request),
                text,
                Integer.parseInt(instances),
                DurationStyle.SIMPLE.parse(duration)));
    }

    @PostMapping("/changes/{id}/approve")
    @Requires(Role.EDITOR)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void approve(@RequestAttribute Application application, @PathVariable UUID id, @RequestAttribute Caller caller) {
        edits.approve(application.name(), id, caller.actor());
    }

    @PostMapping("/changes/{id}/reject")
    @Requires(Role.EDITOR)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void reject(@RequestAttribute Application application, @PathVariable UUID id, @RequestAttribute Caller caller) {
        edits.reject(application.name(), id, caller.actor());
    }

    /** Call it before any parameter is read, or Tomcat may take the body for a form. */
    static String body(HttpServletRequest request) throws IOException {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(
                            Intake.readAtMost(request.getInputStream(), ConfigSource.MAX_DOCUMENT_BYTES)))
                    .toString();
        } catch (CharacterCodingException e) {
            throw Refusal.badRequest("fleet.not-utf8");
        }
    }

    /** The first document needs no {@code If-Match}, as it overwrites nothing. */
    private static Edits.Request edit(Application application, Caller caller, HttpServletRequest request) {
        String header = Objects.requireNonNullElse(
                        request.getHeader(HttpHeaders.IF_MATCH), application.revision() == 0 ? "0" : "")
                .strip();
        Matcher tag = TAG.matcher(header.equals("*") ? Long.toString(application.revision()) : header);
        if (!tag.matches()) {
            throw Refusal.of(
                    header.isEmpty() ? HttpStatus.PRECONDITION_REQUIRED : HttpStatus.PRECONDITION_FAILED,
                    "fleet.no-revision");
        }
        return new Edits.Request(
                application.name(),
                Long.parseLong(tag.group(1)),
                caller.actor(),
                Refusal.requireNote(request.getParameter("note")),
                Boolean.parseBoolean(request.getParameter("restart")));
    }

    private static ResponseEntity<Edits.Result> answer(Edits.Result result) {
        return result.revision() == null
                ? ResponseEntity.accepted().body(result)
                : ResponseEntity.ok().eTag(result.revision().toString()).body(result);
    }
}

package io.dynamicpool.server.internal.base;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.message.Message;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** A request that the server turns down, with the status and the reasons for its answer. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public final HttpStatus status;
    public final transient List<Message> faults;

    /** The line of each fault in a document; empty if they are about no document. */
    public final transient List<Integer> lines;

    public Refusal(HttpStatus status, List<Message> faults, List<Integer> lines) {
        super(faults.toString(), null, false, false);
        this.status = status;
        this.faults = faults;
        this.lines = lines;
    }

    public static Refusal of(HttpStatus status, String code, Object... arguments) {
        return new Refusal(status, List.of(Message.of(code, arguments)), List.of());
    }

    public static Refusal badRequest(String code, Object... arguments) {
        return of(HttpStatus.BAD_REQUEST, code, arguments);
    }

    public static Refusal conflict(String code, Object... arguments) {
        return of(HttpStatus.CONFLICT, code, arguments);
    }

    public static Refusal notFound(Object name) {
        return of(HttpStatus.NOT_FOUND, "fleet.not-found", name);
    }

    public record Body(List<String> faults, @Nullable List<Integer> lines) {}

    public Body body(Locale language) {
        return new Body(faults.stream().map(fault -> fault.text(language)).toList(), lines.isEmpty() ? null : lines);
    }

    /** A person's note or label, if it is one short line. */
    public static String requireNote(@Nullable String text) {
        String note = Objects.requireNonNullElse(text, "").strip();
        if (note.length() > 500 || !Text.isOneLine(note)) {
            throw badRequest("fleet.bad-note", 500);
        }
        return note;
    }
}

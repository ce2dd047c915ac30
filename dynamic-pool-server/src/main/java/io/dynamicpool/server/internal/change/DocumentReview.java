package io.dynamicpool.server.internal.change;

import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.spring.internal.check.DocumentDiff;
import io.dynamicpool.spring.internal.check.FaultLines;
import io.dynamicpool.spring.internal.check.OfflineCheck;
import io.dynamicpool.spring.internal.document.Format;
import java.util.List;
import org.springframework.http.HttpStatus;

/**
 * What the product's reader says of a text that is to replace the current document.
 *
 * @param notes what only an application can judge
 * @param needsRestart why running instances would refuse it, although a new one would start on it
 */
public record DocumentReview(
        List<FaultLines.Located> faults,
        List<FaultLines.Located> needsRestart,
        List<Message> notes,
        List<Message> changes) {

    public static DocumentReview of(String text, String current, Format format) {
        OfflineCheck check = OfflineCheck.of(text, format);
        FaultLines lines = new FaultLines(check.document());
        List<Fault> faults = check.faultsForPublishing();
        OfflineCheck before = OfflineCheck.of(current, format);
        boolean comparable = faults.isEmpty() && before.faults().isEmpty();
        return new DocumentReview(
                lines.locate(faults),
                comparable ? lines.locate(check.faultsAsEditOf(before)) : List.of(),
                check.notes().stream().map(Fault::line).toList(),
                comparable ? DocumentDiff.between(before.document(), check.document()) : List.of());
    }

    /**
     * Throws a {@link Refusal} unless the text may be published.
     *
     * @param restart whether the author will restart the instances
     */
    public void requireAccepted(boolean restart) {
        List<FaultLines.Located> found = faults.isEmpty() && !restart ? needsRestart : faults;
        if (!found.isEmpty()) {
            throw new Refusal(
                    HttpStatus.BAD_REQUEST,
                    found.stream()
                            .map(each -> faults.isEmpty()
                                    ? Message.of(
                                            "fleet.needs-restart", each.fault().line())
                                    : each.fault().line())
                            .toList(),
                    found.stream().map(FaultLines.Located::line).toList());
        }
    }
}

package io.dynamicpool.spring.internal.refresh;

import static io.dynamicpool.spring.document.DynamicThreadPoolProperties.PREFIX;

import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.spring.internal.refresh.SourceStatus.DocumentState;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import lombok.extern.slf4j.Slf4j;

/** Keeps a source's status and its last good copy up to date. Updates need the lock of {@link SourceFollower}. */
@Slf4j
final class SourceTracker {

    final WatchedSource watched;
    private final InstantSource clock;
    private volatile SourceStatus status;
    private volatile String appliedText = "";

    SourceTracker(WatchedSource watched, InstantSource clock) {
        this.watched = watched;
        this.clock = clock;
        status = new SourceStatus(
                watched.source().name(), null, clock.instant(), DocumentState.UNKNOWN, null, 0, 0, false, 0);
    }

    SourceStatus status() {
        return status;
    }

    /** The text that a person finds in the source; empty if that is not known, or not in force. */
    Optional<String> editableText() {
        return watched.verbatim() && status.document() == DocumentState.APPLIED
                ? Optional.of(appliedText)
                : Optional.empty();
    }

    String appliedText() {
        return appliedText;
    }

    Message name() {
        return status.name();
    }

    void onOutage(Message reason) {
        log.warn("{} cannot be reached, and is tried until it can: {}", name(), reason);
        status = status.withOutage(reason).withSince(status.isConnected() ? clock.instant() : status.since());
    }

    void onReached() {
        if (!status.isConnected()) {
            log.info("{} can be reached again", name());
            status = status.withOutage(null).withSince(clock.instant());
        }
    }

    void onApplied(String text) {
        watched.lastGoodCopy().write(text);
        appliedText = text;
        status = status.withDocument(DocumentState.APPLIED)
                .withApplied(status.applied() + 1)
                .withOnLastGoodCopy(false)
                .withRevision(SourceStatus.revisionOf(text));
    }

    void onRefused(List<Fault> faults) {
        status = status.withDocument(DocumentState.REFUSED)
                .withRefused(status.refused() + 1)
                .withLastRefusal(new SourceStatus.Refusal(clock.instant(), faults));
    }

    void onMissing(String consequence) {
        log.warn("There is no document with settings under {} at {}. {}", PREFIX, name(), consequence);
        status = status.withDocument(DocumentState.MISSING);
    }

    void onStartedOnCopy(String text) {
        status = status.withOnLastGoodCopy(true).withRevision(SourceStatus.revisionOf(text));
    }
}

package io.dynamicpool.server.internal.store;

import io.dynamicpool.spring.internal.link.Report;
import java.time.Instant;
import java.util.List;
import lombok.With;
import org.jspecify.annotations.Nullable;

/**
 * A document that is not published at once, because it needs approval or is tried first. It is stored as JSON.
 *
 * @param base the revision that it replaces
 * @param hash the hash of its text
 * @param revision the revision that it became
 * @param reasons why it was taken back
 */
@With
public record Change(
        String id,
        String application,
        State state,
        long base,
        long hash,
        Instant time,
        String author,
        @Nullable String approver,
        String note,
        @Nullable Trial trial,
        @Nullable Long revision,
        List<Report.Words> reasons,
        List<Difference> comparison) {

    public enum State {
        PROPOSED,
        TRYING,
        PUBLISHED,
        REJECTED,
        TAKEN_BACK
    }

    /**
     * How a change is tried.
     *
     * @param count how many instances are to try it
     * @param instances their ids; empty until it starts
     * @param server the id of the server that watches it
     */
    public record Trial(
            int count,
            long seconds,
            @Nullable Instant ends,
            List<String> instances,
            @Nullable String server) {}

    /** One figure of a pool on the trial's instances and on the others. */
    public record Difference(String pool, String figure, double trial, double others, boolean worse) {}

    public boolean isTriedBy(String instance) {
        return trial != null && trial.instances().contains(instance);
    }
}

package io.dynamicpool.spring.internal.refresh;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.List;
import lombok.AccessLevel;
import lombok.With;
import org.jspecify.annotations.Nullable;

/**
 * The status of the source.
 *
 * @param name what is watched; contains no secret
 * @param outage why the source cannot be reached; null while it can
 * @param since when the source last became reachable or unreachable; initially the start time
 * @param document the state of the source's latest document
 * @param lastRefusal the latest document that was refused, even if a good one has followed
 * @param applied how many documents from the source were applied, including the one at startup
 * @param onLastGoodCopy whether startup fell back to the copy, and no document has been applied since
 * @param revision the first 32 bits of the SHA-256 of the document that is in force; 0 if there is none
 */
@With(AccessLevel.PACKAGE)
public record SourceStatus(
        Message name,
        @Nullable Message outage,
        Instant since,
        DocumentState document,
        @Nullable Refusal lastRefusal,
        long applied,
        long refused,
        boolean onLastGoodCopy,
        long revision) {

    /** The state of the source's latest document. */
    public enum DocumentState {
        /** The source has not answered yet. */
        UNKNOWN,
        APPLIED,
        REFUSED,
        /** There is no document, or it has no dynamic-pool settings. */
        MISSING
    }

    /** A refused document's faults. */
    public record Refusal(Instant time, List<Fault> faults) {}

    /** The name in English. */
    public String description() {
        return name.toString();
    }

    public boolean isConnected() {
        return outage == null;
    }

    /** The {@link #revision} of a document. */
    public static long revisionOf(String text) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return Integer.toUnsignedLong(ByteBuffer.wrap(hash).getInt());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}

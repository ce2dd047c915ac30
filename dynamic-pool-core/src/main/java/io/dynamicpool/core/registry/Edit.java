package io.dynamicpool.core.registry;

import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.settings.Layer;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;

/**
 * The record of one edit, applied or refused.
 *
 * @param madeBy who or what made it, such as the source's description or a user's name
 * @param layer {@link Layer#REMOTE} for a configuration, else the one layer that was edited
 * @param changes what changed, for each pool that did
 * @param faults why it was refused; empty if it was applied
 */
public record Edit(Instant time, Message madeBy, Layer layer, List<PoolChange> changes, List<Fault> faults) {

    /** Copies the lists. */
    public Edit {
        changes = List.copyOf(changes);
        faults = List.copyOf(faults);
    }

    /** {@link #madeBy} in English. */
    public String origin() {
        return madeBy.toString();
    }

    /** Whether it was refused, so that nothing changed. */
    public boolean isRefused() {
        return !faults.isEmpty();
    }

    /** The edit as it is written to the log. */
    @Override
    public String toString() {
        List<?> lines = isRefused() ? faults : changes;
        StringJoiner text = new StringJoiner("\n  ");
        text.add(
                isRefused()
                        ? "Refused an edit from " + madeBy + "; nothing changed:"
                        : "Applied an edit from " + madeBy + ":");
        for (Object line : lines) {
            text.add(line.toString());
        }
        return text.toString();
    }
}

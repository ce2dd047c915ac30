package io.dynamicpool.core.internal.registry;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.registry.Edit;
import io.dynamicpool.core.registry.PoolChange;
import io.dynamicpool.core.registry.ThreadPoolExecutorRegistry;
import io.dynamicpool.core.settings.Layer;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import lombok.RequiredArgsConstructor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each edit, keeps the latest ones, and calls the listeners. */
@RequiredArgsConstructor
final class EditLog {

    /** The whole registry logs under the API's class, which is the one that users know. */
    static final Logger log = LoggerFactory.getLogger(ThreadPoolExecutorRegistry.class);

    private static final int KEPT = 100;

    private final InstantSource clock;
    private final Deque<Edit> recent = new ArrayDeque<>();
    final List<RegistrationListener> listeners = new CopyOnWriteArrayList<>();

    Edit applied(Message origin, Layer layer, List<PoolChange> changes) {
        Edit edit = new Edit(clock.instant(), origin, layer, changes, List.of());
        if (changes.stream().anyMatch(change -> change.kind() == PoolChange.Kind.ORPHANED)) {
            log.warn("{}", edit);
        } else if (changes.isEmpty()) {
            return edit;
        } else if (layer == Layer.TUNER) {
            log.debug("{}", edit);
        } else {
            log.info("{}", edit);
        }
        keep(edit);
        return edit;
    }

    void refused(Message origin, Layer layer, List<Fault> faults) {
        Edit edit = new Edit(clock.instant(), origin, layer, List.of(), faults);
        log.error("{}", edit);
        keep(edit);
    }

    void replacedPoolInUse(Registration pool) {
        log.warn(
                "{}: code has registered a pool with this id, but the pool that the entry created before is in use too."
                        + " It follows the same entry, and is shown as {}",
                Text.of(pool.entryId()),
                Text.of(pool.id()));
    }

    private void keep(Edit edit) {
        synchronized (recent) {
            recent.addFirst(edit);
            // The tuner's many edits have their own limit, so that they never evict other edits.
            List<Edit> alike = recent.stream()
                    .filter(other -> (other.layer() == Layer.TUNER) == (edit.layer() == Layer.TUNER))
                    .toList();
            if (alike.size() > KEPT) {
                recent.removeLastOccurrence(alike.get(KEPT));
            }
        }
        notifyListeners(listener -> listener.onEdit(edit));
    }

    List<Edit> recent() {
        synchronized (recent) {
            return List.copyOf(recent);
        }
    }

    void notifyListeners(Consumer<RegistrationListener> event) {
        for (RegistrationListener listener : listeners) {
            notifyListener(listener, event);
        }
    }

    /** An {@link Error} is caught too, as it would end an edit halfway. */
    void notifyListener(RegistrationListener listener, Consumer<RegistrationListener> event) {
        try {
            event.accept(listener);
        } catch (RuntimeException | Error e) {
            log.error("A registry listener failed", e);
        }
    }
}

package io.dynamicpool.server.internal.change;

import io.dynamicpool.core.message.Message;
import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.base.ServerSettings;
import io.dynamicpool.server.internal.fleet.Fleet;
import io.dynamicpool.server.internal.fleet.Instance;
import io.dynamicpool.server.internal.store.Actor;
import io.dynamicpool.server.internal.store.Application;
import io.dynamicpool.server.internal.store.Catalog;
import io.dynamicpool.server.internal.store.Change;
import io.dynamicpool.server.internal.store.Changes;
import io.dynamicpool.server.internal.store.Servers;
import io.dynamicpool.spring.internal.link.Reply;
import io.dynamicpool.spring.internal.link.Report;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Runs the trials that this server has started, and takes back those whose server has died. */
@Slf4j
@Component
@RequiredArgsConstructor
public final class Trials {
    private final Catalog catalog;
    private final Changes changes;
    private final Edits edits;
    private final Fleet fleet;
    private final Servers servers;
    private final ServerSettings settings;
    private final Map<String, TrialRun> runs = new HashMap<>();

    /** What an instance should be trying; null if nothing. */
    public Reply.@Nullable Trial forInstance(Application application, Report report) {
        Change change = catalog.trial(application.name())
                .filter(trial -> trial.isTriedBy(report.instance().id()))
                .orElse(null);
        // Without the database nobody can watch the trial or stop it.
        if (change == null || !servers.reachesDatabase()) {
            return null;
        }
        boolean hasIt = report.trial() != null && report.trial().id().equals(change.id());
        if (change.state() == Change.State.TRYING) {
            return new Reply.Trial(change.id(), settings.goneAfter(), hasIt ? null : catalog.text(change));
        }
        boolean awaitsRevision = hasIt
                && application.hash() == change.hash()
                && report.source() != null
                && report.source().revision() != change.hash();
        return awaitsRevision ? new Reply.Trial(change.id(), settings.goneAfter(), null) : null;
    }

    /** Called once in each report interval, by one thread. */
    public void round() {
        catalog.refresh();
        Set<String> running = new HashSet<>();
        for (Application application : catalog.applications()) {
            catalog.trial(application.name())
                    .filter(change -> change.state() == Change.State.TRYING)
                    .ifPresent(change -> {
                        running.add(change.id());
                        try {
                            round(application, change);
                        } catch (Refusal e) {
                            log.debug("A person has ended the trial of {} meanwhile", application.name(), e);
                        }
                    });
        }
        runs.keySet().retainAll(running);
    }

    private void round(Application application, Change change) {
        String server = Objects.requireNonNull(change.trial()).server();
        if (!servers.ownId.equals(server)) {
            // A server that has just started may not have been seen yet.
            servers.beat();
            if (!servers.isAlive(server)) {
                takeBack(change, List.of(Message.of("fleet.trial-server-stopped")));
            }
            return;
        }
        if (application.revision() != change.base()) {
            takeBack(change, List.of(Message.of("fleet.stale", change.base(), application.revision())));
            return;
        }
        List<Instance> instances = fleet.all(application.name());
        TrialRun run = runs.computeIfAbsent(
                change.id(), _ -> new TrialRun(change, instances, Instant.now().plus(settings.goneAfter())));
        Optional<TrialRun.Ending> ending = run.round(instances, Instant.now());
        Change compared = change.withComparison(run.differences());
        if (ending.isEmpty()) {
            changes.update(Change.State.TRYING, compared);
        } else if (!ending.get().reasons().isEmpty()) {
            edits.takeBack(compared, Actor.SERVER, ending.get().reasons());
        } else {
            try {
                edits.publish(compared);
            } catch (Refusal e) {
                takeBack(compared, e.faults);
            }
        }
    }

    private void takeBack(Change change, List<Message> reasons) {
        edits.takeBack(
                change, Actor.SERVER, reasons.stream().map(Report.Words::of).toList());
    }
}

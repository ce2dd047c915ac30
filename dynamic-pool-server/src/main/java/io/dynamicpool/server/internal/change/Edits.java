package io.dynamicpool.server.internal.change;

import io.dynamicpool.core.message.Message;
import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.base.ServerSettings;
import io.dynamicpool.server.internal.fleet.Fleet;
import io.dynamicpool.server.internal.fleet.Instance;
import io.dynamicpool.server.internal.store.Actor;
import io.dynamicpool.server.internal.store.Application;
import io.dynamicpool.server.internal.store.Applications;
import io.dynamicpool.server.internal.store.AuditLog;
import io.dynamicpool.server.internal.store.Change;
import io.dynamicpool.server.internal.store.Changes;
import io.dynamicpool.server.internal.store.Revisions;
import io.dynamicpool.server.internal.store.Servers;
import io.dynamicpool.server.internal.store.Transactions;
import io.dynamicpool.spring.internal.link.Report;
import io.dynamicpool.spring.internal.refresh.SourceStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** The steps that a person's edit takes: the check, a second person's approval, a trial, and publishing. */
@Component
@RequiredArgsConstructor
public final class Edits {
    private static final int MOST_PROPOSALS = 20;
    private static final int LEAST_ROUNDS = 12;
    private static final Duration LONGEST_TRIAL = Duration.ofHours(1);

    private final Transactions transactions;
    private final Applications applications;
    private final Revisions revisions;
    private final Changes changes;
    private final AuditLog audit;
    private final Publisher publisher;
    private final Fleet fleet;
    private final Servers servers;
    private final ServerSettings settings;

    /**
     * What every edit names.
     *
     * @param restart whether to accept what running instances refuse until they are restarted
     */
    public record Request(String application, long base, Actor author, String note, boolean restart) {}

    /** Has the revision that was published, or else the id of the change that waits. */
    public record Result(@Nullable Long revision, @Nullable String change) {}

    public Result publish(Request request, String text) {
        return submit(request, text, null, false);
    }

    /** Going back by one revision needs no approval, so that a bad change can be undone at once. */
    public Result restore(Request request, long revision) {
        Request noted = request.note.isEmpty()
                ? new Request(
                        request.application, request.base, request.author, "Back to #" + revision, request.restart)
                : request;
        // Or one editor could publish again what has just been undone.
        boolean isUndo = revision == request.base - 1
                && !(revision > 1
                        && revisions
                                .text(request.application, revision - 1)
                                .equals(revisions.text(request.application, request.base)));
        return submit(noted, revisions.text(request.application, revision), null, isUndo);
    }

    public Result tryOut(Request request, String text, int instances, Duration duration) {
        Duration shortest = settings.reportInterval().multipliedBy(LEAST_ROUNDS);
        if (instances < 1 || duration.compareTo(shortest) < 0 || duration.compareTo(LONGEST_TRIAL) > 0) {
            throw Refusal.badRequest("fleet.bad-trial", shortest, LONGEST_TRIAL);
        }
        return submit(request, text, new Change.Trial(instances, duration.toSeconds(), null, List.of(), null), false);
    }

    private Result submit(Request request, String text, Change.@Nullable Trial trial, boolean isUndo) {
        String name = request.application;
        Application seen = applications.get(name);
        Publisher.requireAt(seen, request.base);
        long hash = SourceStatus.revisionOf(text);
        DocumentReview.of(text, revisions.text(name, request.base), seen.format())
                .requireAccepted(trial == null
                        && (request.restart
                                || fleet.live(name).stream().allMatch(instance -> instance.hash() == hash)));
        return transactions.call(() -> {
            Application application = publisher.lockAt(name, request.base);
            boolean needsApproval = application.approval() && !isUndo;
            if (!needsApproval && trial == null) {
                return new Result(
                        publisher.publish(name, request.base, text, request.author, null, request.note), null);
            }
            Change change = new Change(
                    UUID.randomUUID().toString(),
                    name,
                    Change.State.PROPOSED,
                    request.base,
                    hash,
                    Instant.now(),
                    request.author.name(),
                    null,
                    request.note,
                    trial,
                    null,
                    List.of(),
                    List.of());
            if (needsApproval && changes.in(name, Change.State.PROPOSED).size() >= MOST_PROPOSALS) {
                throw Refusal.conflict("fleet.too-many-proposals", MOST_PROPOSALS);
            }
            changes.add(change, text);
            if (needsApproval) {
                log(request.author, AuditLog.Action.PROPOSED, change);
            } else {
                start(application, change, request.author);
            }
            return new Result(null, change.id());
        });
    }

    public void approve(String name, UUID id, Actor approver) {
        transactions.run(() -> {
            Application application = applications.lock(name);
            Change change = changes.get(name, id).withApprover(approver.name());
            if (change.state() != Change.State.PROPOSED) {
                throw Refusal.conflict("fleet.change-closed");
            }
            if (change.author().equals(approver.name())) {
                throw Refusal.of(HttpStatus.FORBIDDEN, "fleet.own-change");
            }
            Publisher.requireAt(application, change.base());
            log(approver, AuditLog.Action.APPROVED, change);
            if (change.trial() == null) {
                publish(change);
            } else {
                start(application, change, approver);
            }
        });
    }

    /** Turns down a proposal, or stops a trial. */
    public void reject(String name, UUID id, Actor actor) {
        Change change = changes.get(name, id);
        if (change.state() == Change.State.TRYING) {
            takeBack(change, actor, List.of(Report.Words.of(Message.of("fleet.trial-stopped", actor.name()))));
            return;
        }
        transactions.run(() -> {
            changes.update(Change.State.PROPOSED, change.withState(Change.State.REJECTED));
            log(actor, AuditLog.Action.REJECTED, change);
        });
    }

    private void start(Application locked, Change change, Actor actor) {
        if (!changes.in(locked.name(), Change.State.TRYING).isEmpty()) {
            throw Refusal.conflict("fleet.trial-running");
        }
        Change.Trial asked = Objects.requireNonNull(change.trial());
        List<String> candidates = fleet.live(locked.name()).stream()
                .filter(instance -> instance.hash() == locked.hash()
                        && instance.refused().isEmpty()
                        && instance.report().source() != null)
                .sorted(Comparator.comparing((Instance instance) ->
                                !instance.overriddenPools().isEmpty())
                        // Any order that has nothing to do with the instances' age or place.
                        .thenComparingLong(instance -> SourceStatus.revisionOf(change.id() + instance.id())))
                .map(Instance::id)
                .toList();
        if (asked.count() > candidates.size() / 2) {
            throw Refusal.conflict("fleet.too-few-instances", asked.count(), candidates.size());
        }
        Change.Trial trial = new Change.Trial(
                asked.count(),
                asked.seconds(),
                Instant.now().plusSeconds(asked.seconds()),
                candidates.subList(0, asked.count()),
                servers.ownId);
        changes.update(
                Change.State.PROPOSED, change.withState(Change.State.TRYING).withTrial(trial));
        log(actor, AuditLog.Action.TRIAL_STARTED, change);
    }

    void publish(Change change) {
        transactions.run(() -> {
            publisher.lockAt(change.application(), change.base());
            // Before Nacos is written, which no rollback reaches.
            changes.update(
                    change.state(), change.withState(Change.State.PUBLISHED).withRevision(change.base() + 1));
            publisher.publish(
                    change.application(),
                    change.base(),
                    changes.text(change),
                    new Actor(change.author(), ""),
                    change.approver(),
                    change.note());
        });
    }

    void takeBack(Change change, Actor actor, List<Report.Words> reasons) {
        transactions.run(() -> {
            changes.update(
                    Change.State.TRYING,
                    change.withState(Change.State.TAKEN_BACK).withReasons(reasons));
            audit.add(
                    actor,
                    AuditLog.Action.TAKEN_BACK,
                    change.application(),
                    change.id() + " " + reasons.getFirst().en());
        });
    }

    private void log(Actor actor, AuditLog.Action action, Change change) {
        audit.add(actor, action, change.application(), change.id() + " " + change.note());
    }
}

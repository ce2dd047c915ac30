package io.dynamicpool.server.internal.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.dynamicpool.server.internal.base.Refusal;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/**
 * What instances need from the database, kept in memory. So their requests cost no query, and are answered while the
 * database is down. A change is seen at once on the server that made it, and at the next {@link #refresh} on the others.
 */
@Slf4j
@Component
@RequiredArgsConstructor
public final class Catalog {
    private static final int CACHED_CHARACTERS = 16 << 20;

    private final Applications applications;
    private final Revisions revisions;
    private final Tokens tokens;
    private final Changes changes;
    private final Cache<Object, String> texts = Caffeine.newBuilder()
            .maximumWeight(CACHED_CHARACTERS)
            .weigher((Object _, String text) -> text.length() + 200)
            .build();
    private final Map<String, CompletableFuture<Boolean>> nextEdits = new ConcurrentHashMap<>();
    private volatile Snapshot snapshot = new Snapshot(Map.of(), Map.of(), Map.of(), System.nanoTime());

    private record Snapshot(
            Map<String, Application> applications,
            Map<String, String> applicationByToken,
            Map<String, Change> trials,
            long begunNanos) {}

    /** Callers that wait at the same time share one reading. */
    public void refresh() {
        long asked = System.nanoTime();
        synchronized (this) {
            Snapshot before = snapshot;
            if (before.begunNanos - asked > 0) {
                return;
            }
            long begun = System.nanoTime();
            Map<String, Change> trials = new HashMap<>();
            changes.onInstances().forEach(change -> trials.put(change.application(), change));
            List<Application> all = applications.all();
            all.stream()
                    .filter(application -> !application.equals(before.applications.get(application.name())))
                    .forEach(this::load);
            snapshot = new Snapshot(
                    all.stream().collect(Collectors.toMap(Application::name, application -> application)),
                    tokens.applicationsByHash(),
                    trials,
                    begun);
            nextEdits.forEach((name, next) -> {
                if (!Objects.equals(before.applications.get(name), snapshot.applications.get(name))) {
                    nextEdits.remove(name);
                    next.complete(true);
                }
            });
        }
    }

    /** Reads a new document before any instance asks for it, as the database may be down by then. */
    private void load(Application application) {
        try {
            document(application);
        } catch (Refusal e) {
            log.debug("{} has just been deleted", application.name(), e);
        }
    }

    void refreshIfPossible() {
        try {
            refresh();
        } catch (DataAccessException e) {
            log.debug("A saved change reaches the instances at the next refresh", e);
        }
    }

    /** Whether the copy is from the last seconds. */
    public boolean isFresh() {
        return System.nanoTime() - snapshot.begunNanos < Duration.ofSeconds(5).toNanos();
    }

    public Collection<Application> applications() {
        return snapshot.applications.values();
    }

    public Optional<Application> application(String name) {
        return Optional.ofNullable(snapshot.applications.get(name));
    }

    public Optional<Application> applicationOfToken(String token) {
        return Optional.ofNullable(snapshot.applicationByToken.get(Tokens.hash(token)))
                .flatMap(this::application);
    }

    /** The trial that runs, or one that has just been published. */
    public Optional<Change> trial(String application) {
        return Optional.ofNullable(snapshot.trials.get(application));
    }

    /** Completes at the application's next change. Ask for it before reading the application. */
    public CompletableFuture<Boolean> nextEdit(String application) {
        return nextEdits.computeIfAbsent(application, _ -> new CompletableFuture<>());
    }

    public String document(Application application) {
        return texts.get(application, _ -> revisions.text(application.name(), application.revision()));
    }

    public String text(Change change) {
        return texts.get(change.id(), _ -> changes.text(change));
    }
}

package io.dynamicpool.server.internal.change;

import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.store.Actor;
import io.dynamicpool.server.internal.store.Application;
import io.dynamicpool.server.internal.store.Applications;
import io.dynamicpool.server.internal.store.AuditLog;
import io.dynamicpool.server.internal.store.Catalog;
import io.dynamicpool.server.internal.store.Revisions;
import io.dynamicpool.server.internal.store.Transactions;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Makes a text an application's current document, in the server or in Nacos, and records the edits that are made in Nacos. */
@Slf4j
@Component
@RequiredArgsConstructor
public final class Publisher {
    /** For a moment after it has taken a text, Nacos can still hand out the one before. */
    private static final Duration NACOS_SETTLES = Duration.ofSeconds(5);

    private final Transactions transactions;
    private final Applications applications;
    private final Revisions revisions;
    private final Catalog catalog;
    private final AuditLog audit;
    private final NacosDocuments nacos;
    private final Set<String> unreachable = ConcurrentHashMap.newKeySet();

    /**
     * Returns the new revision. The text must have been checked.
     *
     * @throws Refusal if the document is no longer at the base revision
     */
    long publish(String name, long base, String text, Actor author, @Nullable String approver, String note) {
        return transactions.call(() -> {
            Application application = lockAt(name, base);
            long number = add(application, text, author, approver, note);
            // Last, so that its failure takes the revision back. If the commit fails, the text is recorded as an edit
            // in Nacos.
            if (application.nacos() != null) {
                toNacos(application, application.nacos(), revisions.text(name, base), text);
            }
            return number;
        });
    }

    Application lockAt(String name, long base) {
        Application application = applications.lock(name);
        requireAt(application, base);
        return application;
    }

    static void requireAt(Application application, long base) {
        if (application.revision() != base) {
            throw Refusal.of(HttpStatus.PRECONDITION_FAILED, "fleet.stale", base, application.revision());
        }
    }

    private long add(Application locked, String text, Actor author, @Nullable String approver, String note) {
        long number = revisions.add(locked, text, author.name(), approver, note);
        audit.add(author, AuditLog.Action.PUBLISHED, locked.name(), "#" + number + " " + note);
        return number;
    }

    private void toNacos(Application application, Application.NacosLocation at, String expected, String text) {
        // The client gives no reason for a failure. A retry of its own may also have met the text that it had just
        // written.
        if (!nacos.replace(at, expected, text, application.format())) {
            String present = nacos.read(at);
            if (present.equals(text)) {
                return;
            }
            throw present.equals(expected)
                    ? Refusal.of(HttpStatus.SERVICE_UNAVAILABLE, "fleet.nacos-refused", at.connection())
                    : Refusal.of(HttpStatus.PRECONDITION_FAILED, "fleet.nacos-changed");
        }
    }

    /** A document that Nacos has there becomes the next revision. If it has none, it gets the current one. */
    public void moveTo(String name, Application.@Nullable NacosLocation at, Actor actor) {
        String theirs = at == null ? "" : nacos.read(at);
        transactions.run(() -> {
            Application application = applications.lock(name);
            applications.setNacos(name, at);
            audit.add(actor, AuditLog.Action.APPLICATION_CHANGED, name, "nacos: " + Objects.toString(at, "none"));
            String ours = revisions.text(name, application.revision());
            if (at == null || theirs.equals(ours)) {
                return;
            }
            if (theirs.isEmpty()) {
                add(application, ours, actor, null, "Copied to Nacos");
                toNacos(application, at, "", ours);
            } else {
                add(application, theirs, Actor.NACOS, null, "");
            }
        });
    }

    /** Records each text in Nacos that differs from its application's current revision. */
    public void followNacos() {
        for (Application application : catalog.applications()) {
            try {
                if (application.nacos() != null) {
                    follow(application, nacos.read(application.nacos()));
                    unreachable.remove(application.name());
                }
            } catch (Refusal e) {
                if (e.status != HttpStatus.PRECONDITION_FAILED && unreachable.add(application.name())) {
                    log.warn("Edits of {} in Nacos are not seen for now: {}", application.name(), e.faults.getFirst());
                }
            }
        }
    }

    private void follow(Application seen, String text) {
        if (text.equals(catalog.document(seen))) {
            return;
        }
        boolean isSettling = revisions.before(seen.name(), seen.revision() + 1).stream()
                .limit(1)
                .anyMatch(last -> !last.author().equals(Actor.NACOS.name())
                        && last.time().plus(NACOS_SETTLES).isAfter(Instant.now()));
        if (!isSettling) {
            transactions.run(() -> {
                Application locked = lockAt(seen.name(), seen.revision());
                if (Objects.equals(locked.nacos(), seen.nacos())) {
                    add(locked, text, Actor.NACOS, null, "");
                }
            });
        }
    }
}

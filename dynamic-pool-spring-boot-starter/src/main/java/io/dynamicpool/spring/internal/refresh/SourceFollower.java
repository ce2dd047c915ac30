package io.dynamicpool.spring.internal.refresh;

import static io.dynamicpool.spring.document.DynamicThreadPoolProperties.PREFIX;

import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.core.source.ConfigSource;
import io.dynamicpool.core.source.ConfigSourceException;
import io.dynamicpool.core.source.SourceState;
import io.dynamicpool.spring.internal.document.Document;
import io.dynamicpool.spring.internal.document.DocumentEditor;
import io.dynamicpool.spring.internal.document.Documents;
import io.dynamicpool.spring.internal.document.Format;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.extern.slf4j.Slf4j;
import org.jspecify.annotations.Nullable;

/**
 * Applies the edits of the source and of the environment, one at a time.
 *
 * <p>Startup has three steps. {@link #load} runs before the application's beans are created, and applies the source's
 * document or else the last good copy. While beans are created, a pool from code may show that the document is invalid;
 * {@link #refuseAtStart} then falls back to the copy. {@link #follow} ends startup: it saves the document as the last
 * good copy and enables edits, beginning with the latest one that arrived during startup.
 */
@Slf4j
public final class SourceFollower implements AutoCloseable {

    private final LiveConfiguration configuration;
    private final @Nullable SourceTracker source;
    private final @Nullable StartupLoader startup;
    private @Nullable SourceState pendingState;
    private @Nullable SourceState lastAnswer;
    private @Nullable Documents lastRead;
    private boolean reloadedAtStart;
    private boolean following;

    /** Without a source, only the application's own settings are used. */
    public SourceFollower(LiveConfiguration configuration, @Nullable WatchedSource watched, InstantSource clock) {
        this.configuration = configuration;
        this.source = watched == null ? null : new SourceTracker(watched, clock);
        this.startup = source == null ? null : new StartupLoader(configuration, source);
    }

    /** Empty if no source is watched. Never waits for an edit. */
    public Optional<SourceStatus> status() {
        return Optional.ofNullable(source).map(SourceTracker::status);
    }

    /** An editor of the source's own text, if that is in force. Never waits for an edit. */
    public Optional<DocumentEditor> editor() {
        return Optional.ofNullable(source)
                .flatMap(tracker ->
                        tracker.editableText().map(text -> configuration.editor(text, tracker.watched.format())));
    }

    /**
     * Applies the first configuration.
     *
     * @throws StartRefusedException if there is no usable configuration
     */
    public void load() {
        if (source == null || startup == null) {
            log.info("No source is watched, so pools follow the application's configuration alone");
            configuration.startOnLocal();
            return;
        }
        if (!configuration.properties().local().faults().isEmpty()) {
            throw StartRefusedException.local(configuration.faults(configuration.properties()));
        }
        log.info("Watching {} as {}", source.name(), source.watched.format());
        try {
            source.watched.source().start(new SourceListener());
        } catch (ConfigSourceException e) {
            throw new StartRefusedException(
                    String.valueOf(e.getMessage()), "Correct the source's settings under " + PREFIX + ".", e);
        }
        startOnFirstState(source, startup);
    }

    private synchronized void startOnFirstState(SourceTracker source, StartupLoader startup) {
        SourceState first = Objects.requireNonNull(pendingState, "A source reports its state before its start returns");
        pendingState = null;
        if (first instanceof SourceState.Outage outage) {
            startup.startDuringOutage(outage.message());
            return;
        }
        lastAnswer = first;
        if (first instanceof SourceState.Unreadable unreadable) {
            startup.fallBack(faultsOf(unreadable));
        } else {
            lastRead = configuration.with(textOf(first), source.watched.format());
            startup.startOn(lastRead, textOf(first));
        }
    }

    /**
     * Refuses the startup document because of faults that were found after it was applied, and falls back.
     *
     * @throws StartRefusedException if there is no usable fallback
     */
    public synchronized void refuseAtStart(List<Fault> faults) {
        if (startup == null) {
            throw StartRefusedException.local(faults);
        }
        startup.refuse(faults);
    }

    /** Checks the startup configuration again, against the pools that have been registered since. */
    public synchronized void recheck() {
        List<Fault> faults = following ? List.of() : configuration.faults(configuration.properties());
        if (!faults.isEmpty()) {
            refuseAtStart(faults);
        }
    }

    /** The format of the source's document; YAML if there is no source. */
    public Format format() {
        return source == null ? Format.YAML : source.watched.format();
    }

    /** Why an edit to these documents would be refused now. Changes and records nothing. */
    public synchronized List<Fault> dryRun(Document own, Document remote) {
        return configuration.dryRun(own, remote);
    }

    /**
     * The values of existing pools that would change if the source had this text. Changes and records nothing.
     *
     * @throws InvalidSettingsException if the edit would be refused, or has a placeholder that the source does not
     */
    public synchronized Map<Registration, StatedSettings> preview(String text) {
        Documents next = configuration.with(text, format());
        // A trial can come from somebody who may not edit the source, and a pool's page shows its values.
        if (next.remote().faults().isEmpty()
                && !placeholders(source == null ? "" : source.appliedText()).containsAll(placeholders(text))) {
            throw new InvalidSettingsException(List.of(Fault.of("refresh.new-placeholder")));
        }
        return configuration.preview(next);
    }

    /** Each value that has a placeholder, with its key. An entry's place in a list does not count. */
    private Set<String> placeholders(String text) {
        return format().flatten(text).stream()
                .flatMap(part -> part.values().entrySet().stream())
                .filter(value -> value.getValue().contains("${"))
                .map(value -> value.getKey().replaceAll("\\[\\d+]", "") + "=" + value.getValue())
                .collect(Collectors.toSet());
    }

    /** Ends startup and enables edits. */
    public synchronized void follow() {
        if (following) {
            return;
        }
        recheck();
        following = true;
        if (startup != null) {
            startup.finish();
        }
        configuration.announce();
        if (pendingState != null) {
            receive(pendingState);
            pendingState = null;
        }
        if (reloadedAtStart) {
            reapply(true);
        }
    }

    /**
     * Handles a change of the environment, which affects the application's own document and the source's placeholders.
     * A source that reads the environment is notified between rereading and applying, so that there is only one edit.
     */
    public void reload(Runnable notifySource) {
        boolean localChanged = configuration.rereadLocal();
        notifySource.run();
        reapply(localChanged);
    }

    private synchronized void reapply(boolean localChanged) {
        if (!following) {
            reloadedAtStart = true;
        } else if (source != null
                && lastAnswer instanceof SourceState.Document answer
                && lastRead != null
                && !lastRead.remote().isEmpty()) {
            if (!configuration.with(textOf(answer), source.watched.format()).equals(lastRead)) {
                edit(answer, source, LiveConfiguration.LOCAL);
            }
        } else if (localChanged) {
            configuration.editLocal();
            if (source != null && source.status().document() == SourceStatus.DocumentState.MISSING) {
                configuration.recordMissing();
            }
        }
    }

    private synchronized void receive(SourceState state) {
        if (!following || source == null) {
            pendingState = state;
        } else if (state instanceof SourceState.Outage outage) {
            source.onOutage(outage.message());
        } else {
            source.onReached();
            if (!state.equals(lastAnswer)) {
                lastAnswer = state;
                edit(state, source, source.name());
            }
        }
    }

    private void edit(SourceState state, SourceTracker source, Message from) {
        if (state instanceof SourceState.Unreadable unreadable) {
            configuration.recordRefusal(source.name(), faultsOf(unreadable));
            configuration.recordUnusable();
            source.onRefused(faultsOf(unreadable));
            return;
        }
        lastRead = configuration.with(textOf(state), source.watched.format());
        if (lastRead.remote().isEmpty()) {
            source.onMissing("The pools keep their settings until it is back");
            configuration.recordMissing();
            return;
        }
        List<Fault> faults = configuration.edit(lastRead, from);
        if (faults.isEmpty()) {
            source.onApplied(textOf(state));
        } else {
            source.onRefused(faults);
        }
    }

    private static List<Fault> faultsOf(SourceState.Unreadable unreadable) {
        return List.of(Fault.of(unreadable.message()));
    }

    private static String textOf(SourceState state) {
        return state instanceof SourceState.Document document ? Objects.requireNonNullElse(document.text(), "") : "";
    }

    /** Stops watching. The pools keep their settings. */
    @Override
    public void close() {
        if (source != null) {
            source.watched.source().close();
        }
    }

    private final class SourceListener implements ConfigSource.Listener {

        @Override
        public void onDocument(@Nullable String text) {
            receive(SourceState.of(text));
        }

        @Override
        public void onUnreadable(String reason) {
            receive(new SourceState.Unreadable(reason));
        }

        @Override
        public void onOutage(String reason) {
            receive(new SourceState.Outage(reason));
        }

        @Override
        public void onState(SourceState state) {
            receive(state instanceof SourceState.Document document ? SourceState.of(document.text()) : state);
        }
    }
}

package io.dynamicpool.spring.internal.document;

import io.dynamicpool.core.internal.registry.Nodes;
import io.dynamicpool.core.internal.registry.PoolDocument;
import io.dynamicpool.core.internal.registry.PoolEntry;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.QueueKind;
import io.dynamicpool.core.settings.RejectionPolicy;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.core.settings.TuneMode;
import io.dynamicpool.spring.internal.document.Key.Place;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/** Reads the entries and settings of pools: the application's, the web server's and those of frameworks. */
@RequiredArgsConstructor
final class PoolReader {

    static final KnownKeys SETTINGS = KnownKeys.ofPool();

    private static final KnownKeys EXECUTOR = KnownKeys.ofPool(Place.ENTRY, Place.EXECUTOR);
    private static final KnownKeys WEB = KnownKeys.ofPool(Place.ENTRY, Place.ADAPTED, Place.EXECUTOR);
    private static final KnownKeys FRAMEWORK = KnownKeys.ofPool(Place.ENTRY, Place.ADAPTED, Place.FRAMEWORK);

    /** Null if there is no application. */
    private final @Nullable RejectionHandlers handlers;

    PoolDocument read(Section top) {
        StatedSettings defaults = settings(top.section(Key.DEFAULT_EXECUTOR.key, SETTINGS));
        List<PoolEntry> entries = new ArrayList<>();
        for (Section section : top.entries(Key.EXECUTORS.key, EXECUTOR)) {
            Optional<String> id = section.required(Key.ID.key, "document.missing-in-entry");
            id.ifPresent(section::belongsTo);
            entry(id, section, false).ifPresent(entries::add);
        }
        Set<Nodes> seen = new HashSet<>();
        for (String heading : Spellings.WEB) {
            if (!top.states(heading)) {
                continue;
            }
            Section section = top.section(heading, WEB);
            if (section.states(Key.ID.key)) {
                top.findings.withoutEffect.add(heading + "." + Key.ID.key);
            }
            Optional<PoolEntry> entry =
                    entry(Optional.of(Document.adapterId(Document.WEB_MARK, Document.WEB_KEY)), section, true);
            if (entry.isPresent() && !seen.add(entry.get().nodes()) && !section.unverified.contains(Key.NODES.key)) {
                section.fault(heading, "document.several-web-entries");
            } else {
                entry.ifPresent(entries::add);
            }
        }
        for (Section section : top.entries(Key.ADAPTER_EXECUTORS.key, FRAMEWORK)) {
            Optional<String> mark = section.required(Key.MARK.key, "document.missing-in-entry");
            Optional<String> key = section.required(Key.POOL_KEY.key, "document.missing-in-entry");
            Optional<String> id = mark.flatMap(named -> key.map(which -> Document.adapterId(named, which)));
            id.ifPresent(section::belongsTo);
            entry(id, section, true).ifPresent(entries::add);
        }
        return new PoolDocument(defaults, entries);
    }

    /** An entry without an id is read too, for its other faults. */
    private Optional<PoolEntry> entry(Optional<String> id, Section section, boolean adapted) {
        Nodes nodes = nodes(section);
        StatedSettings settings = settings(section);
        boolean enabled = section.value(Key.ENTRY_ENABLE.key, text -> Values.convert(text, Boolean.class))
                .orElse(true);
        return id.filter(present -> enabled)
                .map(present -> section.findings.readFrom(section, new PoolEntry(present, nodes, settings, adapted)));
    }

    private static Nodes nodes(Section section) {
        try {
            return Nodes.parse(String.join(",", section.items(Key.NODES.key).orElse(List.of())));
        } catch (InvalidSettingsException e) {
            e.faults().forEach(section::fault);
            // Matches no instance, so that the entry is not also reported as a duplicate entry for all nodes.
            return Nodes.parse("0.0.0.0:0");
        }
    }

    StatedSettings settings(Section section) {
        section.refuseUnknownKeys();
        Map<Setting<?>, Object> values = new HashMap<>();
        for (Setting<?> setting : Setting.ALL) {
            if (section.states(setting.key())) {
                value(section, setting).ifPresent(stated -> values.put(setting, stated));
            }
        }
        return new StatedSettings(values);
    }

    private Optional<?> value(Section section, Setting<?> setting) {
        if (setting == Setting.SCHEDULE) {
            return ScheduleReader.read(section, this);
        }
        if (setting == Setting.TASKS) {
            return TaskCapsReader.read(section);
        }
        if (setting == Setting.NOTIFY_RECEIVES || setting == Setting.NOTIFY_MUTED) {
            return section.items(setting.key()).map(items -> String.join(",", items));
        }
        return section.value(setting.key(), text -> convert(setting, text));
    }

    private Object convert(Setting<?> setting, String text) {
        if (setting.type() == RejectionPolicy.class) {
            return policy(text);
        }
        if (setting.type() == TuneMode.class && text.equalsIgnoreCase("false")) {
            return TuneMode.OFF; // YAML reads a bare off as false.
        }
        if (setting.type() == QueueKind.class) {
            Stream<String> known = Arrays.stream(QueueKind.values()).flatMap(kind -> kind.names().stream());
            return QueueKind.named(text).orElseThrow(() -> unknown("document.unknown-queue", text, known));
        }
        Optional<ChronoUnit> unit = setting.bareUnit();
        return unit.isPresent() ? Values.duration(text, unit.get()) : Values.convert(text, setting.type());
    }

    private RejectionPolicy policy(String text) {
        return RejectionPolicy.builtIn(text).orElseGet(() -> {
            Collection<String> beans = handlers == null ? List.of() : handlers.names();
            Optional<String> bean =
                    beans.stream().filter(text::equalsIgnoreCase).max(Comparator.comparing(text::equals));
            if (handlers != null && bean.isPresent()) {
                return new RejectionPolicy(bean.get(), handlers.named(bean.get()));
            }
            Stream<String> known =
                    Stream.concat(RejectionPolicy.BUILT_IN.stream().map(Object::toString), beans.stream());
            UnreadableException failure = unknown("document.unknown-policy", text, known);
            throw handlers == null ? failure.orWithoutApplication("document.unverified-policy") : failure;
        });
    }

    private static UnreadableException unknown(String code, String text, Stream<String> known) {
        return new UnreadableException(code, EditDistance.nearest(text, known.toList()));
    }
}

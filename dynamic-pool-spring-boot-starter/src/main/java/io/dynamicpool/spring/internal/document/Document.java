package io.dynamicpool.spring.internal.document;

import io.dynamicpool.core.internal.registry.Nodes;
import io.dynamicpool.core.internal.registry.PoolDocument;
import io.dynamicpool.core.internal.registry.PoolEntry;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import lombok.AccessLevel;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;

/** What the application's properties, or one text from a source, state under the prefix. */
@EqualsAndHashCode
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class Document {

    /** The mark and key under which the web server's pool goes. */
    public static final String WEB_MARK = "web";

    public static final String WEB_KEY = "server";

    public final PoolDocument pools;
    final Map<Key, Object> monitor;
    public final List<NotifyPlatform> notifyPlatforms;
    private final Findings findings;
    private final boolean empty;

    /** The faults that can be found without the pools. A faulty value is treated as not stated. */
    public List<Fault> faults() {
        return findings.faults();
    }

    /** What only an application can judge; empty if an application read this document. */
    public List<Fault> unverified() {
        return List.copyOf(findings.unverified);
    }

    /** The lines on which one of {@link #faults} or {@link #unverified} stands; empty if it is about no line. */
    public List<Integer> linesOf(Fault fault) {
        return List.copyOf(findings.lines.getOrDefault(fault, Collections.emptySortedSet()));
    }

    /** Where one of the pools' entries or platforms stands; empty if an application read this document. */
    public Optional<Origin> originOf(Object entry) {
        return Optional.ofNullable(findings.sections.get(entry)).map(Origin::new);
    }

    /** The values of an entry's keys that only an application can judge, as they were typed. */
    public Map<String, String> unverifiedValuesOf(PoolEntry entry) {
        Section section = findings.sections.get(entry);
        Map<String, String> typed = new LinkedHashMap<>();
        for (Setting<?> setting : Setting.ALL) {
            String key = setting.key();
            if (section != null
                    && section.unverified.contains(key)
                    && !entry.settings().states(setting)) {
                typed.put(
                        key, section.highest(key).stream().map(Property::value).collect(Collectors.joining(", ")));
            }
        }
        return typed;
    }

    /** As {@link #originOf}, for {@code default-executor}. */
    public Optional<Origin> originOfDefaults() {
        return Optional.ofNullable(findings.sections.get(Key.Place.LIVE))
                .map(top -> new Origin(top.section(Key.DEFAULT_EXECUTOR.key, PoolReader.SETTINGS)));
    }

    /** As {@link #originOf}, for the keys directly under the prefix. */
    public Optional<Origin> originOfTop() {
        return originOf(Key.Place.LIVE);
    }

    /** The top-level keys that change live and hold no pools or platforms, each with its stated or default value. */
    public Map<String, Optional<Object>> topLevel() {
        Map<String, Optional<Object>> values = new LinkedHashMap<>();
        for (Key key : Key.values()) {
            if (key.place == Key.Place.LIVE && key.defaultOrType != Map.class && key.defaultOrType != List.class) {
                Object value = monitor.getOrDefault(key, key.defaultOrType);
                values.put(key.key, Optional.of(value).filter(known -> !(known instanceof Class)));
            }
        }
        return values;
    }

    /** The keys that were accepted but do nothing. */
    public List<String> withoutEffect() {
        return List.copyOf(findings.withoutEffect);
    }

    /** Whether it has no dynamic-pool values and no faults. */
    public boolean isEmpty() {
        return empty && faults().isEmpty();
    }

    /** The id of a server's or framework's pool, such as {@code kafka:orders}. */
    public static String adapterId(String mark, String key) {
        return mark.toLowerCase(Locale.ROOT) + ":" + key;
    }

    /** Returns this document plus an empty entry for each id of the other that has no entry for all nodes here. */
    public Document withIdsOf(Document other) {
        Map<String, Boolean> ids = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        other.pools.entries().forEach(entry -> ids.put(entry.id(), entry.waits()));
        List<PoolEntry> entries = new ArrayList<>(pools.entries());
        entries.stream()
                .filter(entry -> entry.nodes().equals(Nodes.ALL))
                .map(PoolEntry::id)
                .forEach(ids::remove);
        ids.forEach((id, waits) -> entries.add(new PoolEntry(id, Nodes.ALL, StatedSettings.NONE, waits)));
        return new Document(new PoolDocument(pools.defaults(), entries), monitor, notifyPlatforms, findings, empty);
    }
}

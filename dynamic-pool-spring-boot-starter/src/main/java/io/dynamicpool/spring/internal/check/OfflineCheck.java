package io.dynamicpool.spring.internal.check;

import io.dynamicpool.core.internal.registry.PoolConfiguration;
import io.dynamicpool.core.internal.registry.PoolDocument;
import io.dynamicpool.core.internal.registry.PoolEntry;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.registry.Node;
import io.dynamicpool.core.settings.PoolKind;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.spring.internal.document.Document;
import io.dynamicpool.spring.internal.document.DocumentReader;
import io.dynamicpool.spring.internal.document.Format;
import io.dynamicpool.spring.internal.watch.notice.Platforms;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The result of checking a source's document as if for an application with no settings or pools of its own.
 *
 * @param faults why the document is refused
 * @param unverified what only an application can judge: handler beans, placeholders, parts for other profiles, its
 *     JDK, and the pools of servers and frameworks
 */
public record OfflineCheck(Document document, List<Fault> faults, List<Fault> unverified) {

    private static final String OLD_JDK = "settings.kind.old-jdk";

    public static OfflineCheck of(String text, Format format, String... activeProfiles) {
        Document document = DocumentReader.readWithoutApplication(text, format, activeProfiles);
        List<Fault> found = new ArrayList<>(document.faults());
        found.addAll(Platforms.faults(document.notifyPlatforms));
        found.addAll(poolFaults(document.pools));
        found.removeIf(fault -> fault.message().code().equals(OLD_JDK));
        Verdict verdict = Verdict.of(found, document);
        List<Fault> unverified = new ArrayList<>(document.unverified());
        unverified.addAll(verdict.unverified());
        // A token or url with a placeholder is read as empty, and has its note already.
        if (unverified.stream().allMatch(note -> Collections.disjoint(note.keys(), List.of("token", "url")))) {
            document.notifyPlatforms.stream()
                    .filter(entry -> Platforms.lacksDestination(entry)
                            && Platforms.faults(List.of(entry)).isEmpty())
                    .forEach(entry -> unverified.add(
                            Fault.of("check.no-destination", entry).atKey("notify-platforms")));
        }
        for (PoolEntry entry : document.pools.entries()) {
            if (entry.waits()) {
                unverified.add(Fault.of("check.adapted").inPool(entry.id()));
            } else if (PoolKind.of(document.pools.defaults().with(entry.settings())) == PoolKind.VIRTUAL) {
                unverified.add(Fault.of("check.virtual").inPool(entry.id()).atKey(Setting.KIND.key()));
            }
        }
        return new OfflineCheck(
                document, verdict.faults(), unverified.stream().distinct().toList());
    }

    /**
     * Why an instance that runs the current document would refuse this one, although it could start with it. Both must
     * be free of faults.
     */
    public List<Fault> faultsAsEditOf(OfflineCheck current) {
        PoolDocument running = current.document.pools;
        // These pools need a placeholder's value or a newer JDK, so they cannot be created here.
        Set<String> left = poolFaults(running).stream()
                .map(fault -> String.valueOf(fault.pool()))
                .collect(Collectors.toSet());
        PoolDocument creatable = new PoolDocument(
                left.contains("default-executor") ? StatedSettings.NONE : running.defaults(),
                running.entries().stream()
                        .filter(entry -> !left.contains(entry.id()))
                        .toList());
        try (PoolRegistry registry = registry()) {
            if (!registry.check(configuration(creatable)).isEmpty()) {
                return List.of();
            }
            registry.apply(configuration(creatable), Message.literal("check"));
            List<Fault> found = new ArrayList<>(registry.check(configuration(document.pools)));
            found.removeIf(fault -> fault.message().code().equals(OLD_JDK));
            return Verdict.of(found, current.document, document).faults();
        }
    }

    /** The {@link #faults}, and one more if the document is empty. */
    public List<Fault> faultsForPublishing() {
        return document.isEmpty() && unverified.isEmpty() ? List.of(Fault.of("check.empty")) : faults;
    }

    /** What is {@link #unverified}, and the keys that have no effect. */
    public List<Fault> notes() {
        List<Fault> notes = new ArrayList<>(unverified);
        if (!document.withoutEffect().isEmpty()) {
            notes.add(Fault.of("check.without-effect", document.withoutEffect()));
        }
        return notes;
    }

    static List<Fault> poolFaults(PoolDocument pools) {
        try (PoolRegistry registry = registry()) {
            return registry.check(configuration(pools));
        }
    }

    private static PoolRegistry registry() {
        return new PoolRegistry(new Node(List.of(), 0), builder -> {}, InstantSource.system());
    }

    private static PoolConfiguration configuration(PoolDocument pools) {
        return new PoolConfiguration(PoolDocument.EMPTY, pools);
    }
}

package io.dynamicpool.spring.internal.document;

import io.dynamicpool.core.internal.settings.SettingRules;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.spring.document.DynamicThreadPoolProperties;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.CompositePropertySource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.util.StringUtils;

/** Reads documents. An invalid document throws no exception; its errors are in {@link Document#faults}. */
@RequiredArgsConstructor
public final class DocumentReader {

    /**
     * A key that a part of a text may have. Parts with different values are separate documents, whose lists are merged.
     * Within one document, the last part that has a list gives all of it.
     */
    public static final String DOCUMENT_NUMBER = "dynamic-pool-document-number";

    private static final KnownKeys PREFIX = new KnownKeys(List.of(DynamicThreadPoolProperties.PREFIX), Map.of());
    public static final String ON_PROFILE = "spring.config.activate.on-profile";

    static final List<String> TOP_KEYS = Stream.of(
                    Key.in(Key.Place.LIVE), Spellings.WEB, Key.in(Key.Place.START), Spellings.WITHOUT_EFFECT)
            .flatMap(List::stream)
            .distinct()
            .toList();

    private static final KnownKeys TOP = new KnownKeys(TOP_KEYS, Spellings.TOP);
    private static final KnownKeys CHANNEL = new KnownKeys(Key.in(Key.Place.CHANNEL), Spellings.PLATFORM);

    private final ConfigurableEnvironment environment;

    /** Property sources that this rejects are skipped, because they hold the source's document. */
    private final Predicate<PropertySource<?>> isOwn;

    /** Null if there is no application. */
    private final @Nullable RejectionHandlers handlers;

    /** What the application's own property sources state now. */
    public Document local() {
        return local(new Findings(true), new Placeholders(Map.of(), environment)::resolve);
    }

    /** As {@link #local}, but each value with a placeholder is {@linkplain Document#unverified left out}. */
    public Document localUnresolved() {
        return local(new Findings(false), DocumentReader::refusePlaceholders);
    }

    private Document local(Findings findings, UnaryOperator<String> placeholders) {
        List<Property> ours = new ArrayList<>();
        List<EnumerablePropertySource<?>> sources =
                listable(environment).filter(isOwn).toList();
        for (int i = 0; i < sources.size(); i++) {
            int source = i;
            String separators = sources.get(i) instanceof SystemEnvironmentPropertySource ? "_.[]" : ".[]";
            flatKeys(sources.get(i), name -> StringUtils.startsWithIgnoreCase(name, "spring"))
                    .forEach((key, value) ->
                            ours(Property.of(key, separators, value, source, 0)).ifPresent(ours::add));
        }
        return bind(List.of(ours), placeholders, findings, List.of());
    }

    /** Reads no system property or environment variable, so that the result is the same on every machine. */
    public static DocumentReader withoutApplication(String... activeProfiles) {
        ConfigurableEnvironment empty = new AbstractEnvironment() {};
        empty.setActiveProfiles(activeProfiles);
        return new DocumentReader(empty, source -> true, null);
    }

    public static Document readWithoutApplication(String text, Format format, String... activeProfiles) {
        return withoutApplication(activeProfiles).read(text, format);
    }

    /** What a source's text states. */
    public Document read(String text, Format format) {
        return read(text, format, new Findings(handlers != null), flat -> new Placeholders(flat, environment)::resolve);
    }

    /** As {@link #read}, but each value with a placeholder is {@linkplain Document#unverified left out}. */
    public Document readUnresolved(String text, Format format) {
        return read(text, format, new Findings(false), flat -> DocumentReader::refusePlaceholders);
    }

    private static String refusePlaceholders(String typed) {
        if (typed.contains("${")) {
            throw new UnreadableException("check.unresolved").orWithoutApplication("check.unresolved");
        }
        return typed;
    }

    private Document read(
            String text,
            Format format,
            Findings findings,
            Function<Map<String, String>, UnaryOperator<String>> placeholders) {
        List<FlatPart> parts = List.of();
        try {
            parts = format.flatten(text).stream()
                    .filter(part -> isForActiveProfile(part, findings))
                    .toList();
        } catch (UnreadableException e) {
            findings.fault(e.line(), () -> Fault.of(e.message()));
        } catch (IllegalArgumentException malformedProfile) {
            findings.fault(0, () -> Fault.of(Message.literal(String.valueOf(malformedProfile.getMessage()))));
        }
        Map<String, String> flat = new HashMap<>();
        Map<String, List<Property>> documents = new LinkedHashMap<>();
        List<Property> others = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            int laterFirst = parts.size() - i;
            FlatPart part = parts.get(i);
            flat.putAll(part.values());
            List<Property> ours = documents.computeIfAbsent(
                    part.values().getOrDefault(DOCUMENT_NUMBER, ""), number -> new ArrayList<>());
            part.values().keySet().forEach(key -> {
                Property property = part.property(key, laterFirst);
                ours(property).ifPresentOrElse(ours::add, () -> others.add(property));
            });
        }
        boolean hasOurKeys = documents.values().stream().anyMatch(ours -> !ours.isEmpty());
        Set<Fault> stray = new HashSet<>();
        others.forEach(other -> StrayKeys.fault(other, hasOurKeys)
                .filter(stray::add)
                .ifPresent(fault -> findings.fault(other.line(), () -> fault)));
        // If the document is also in the environment, its start keys were read at startup and did take effect.
        return bind(
                documents.values(),
                placeholders.apply(flat),
                findings,
                listable(environment).allMatch(isOwn) ? Key.in(Key.Place.START) : List.of());
    }

    /** The keys under a source's heading, without that heading. */
    public static List<String> keysUnder(String heading) {
        return Stream.of(Key.values())
                .filter(key -> key.key.startsWith(heading + "."))
                .map(key -> StringUtils.unqualify(key.key))
                .toList();
    }

    /** Whether an application's key is a dynamic-pool key, possibly under a misspelt prefix. */
    public static boolean isMeantForUs(String key) {
        Property property = property(key, "", 0);
        return ours(property).isPresent()
                || (StringUtils.startsWithIgnoreCase(key, "spring.dyn")
                        && StrayKeys.fault(property, true).isPresent());
    }

    /**
     * Reads pool keys that come without a document, such as {@code core-pool-size} to {@code 8}. Placeholders are not
     * resolved, so that they cannot show the application's properties.
     *
     * @throws InvalidSettingsException naming every key and value that cannot be read
     */
    public StatedSettings readPoolKeys(String poolId, Map<String, String> values) {
        Findings findings = new Findings(true);
        List<Property> properties = new ArrayList<>();
        values.forEach((key, value) -> properties.add(property(key, value, 0)));
        Section section = new Section(poolId, properties, PoolReader.SETTINGS, text -> text, findings);
        section.belongsTo(poolId);
        StatedSettings settings = new PoolReader(handlers).settings(section);
        SettingRules.throwIfAny(findings.faults());
        return settings;
    }

    /** The pool keys that these names spell, in any of the ways that a document may. */
    public List<Setting<?>> poolKeysAmong(Collection<String> names) {
        List<String> keys = names.stream()
                .flatMap(name -> PoolReader.SETTINGS.match(property(name, "", 0)).stream())
                .map(KnownKeys.Match::key)
                .toList();
        return Setting.ALL.stream()
                .filter(setting -> keys.contains(setting.key()))
                .toList();
    }

    /** @param documents the lowest first */
    private Document bind(
            Collection<List<Property>> documents,
            UnaryOperator<String> placeholders,
            Findings findings,
            List<String> tooLate) {
        Function<List<Property>, Section> section =
                properties -> new Section(DynamicThreadPoolProperties.PREFIX, properties, TOP, placeholders, findings);
        List<Property> ours = documents.stream().flatMap(List::stream).toList();
        Section top = section.apply(ours);
        findings.readFrom(top, Key.Place.LIVE);
        top.refuseUnknownKeys();
        for (String key : Stream.concat(Spellings.WITHOUT_EFFECT.stream(), tooLate.stream())
                .toList()) {
            if (top.states(key)) {
                findings.withoutEffect.add(key);
            }
        }
        Entries entries = documents.stream()
                .map(own -> entries(documents.size() == 1 ? top : section.apply(own)))
                .reduce(Entries::under)
                .orElse(Entries.NONE);
        boolean empty = ours.stream().allMatch(property -> property.value().isBlank());
        return new Document(entries.pools(), Monitor.read(top), entries.platforms(), findings, empty);
    }

    private Entries entries(Section top) {
        return new Entries(
                new PoolReader(handlers).read(top),
                top.entries(Key.NOTIFY_PLATFORMS.key, CHANNEL).stream()
                        .flatMap(entry -> NotifyPlatform.read(entry).stream())
                        .toList());
    }

    private boolean isForActiveProfile(FlatPart part, Findings findings) {
        List<Property> conditions = new ArrayList<>();
        List<String> named = new ArrayList<>();
        for (String key : part.values().keySet()) {
            if (key.startsWith(ON_PROFILE)) {
                Property condition = part.property(key, 0);
                conditions.add(condition);
                named.addAll(List.of(StringUtils.tokenizeToStringArray(condition.value(), ",")));
            }
        }
        String[] profiles = StringUtils.toStringArray(named);
        boolean active = profiles.length == 0 || environment.matchesProfiles(profiles);
        if (!active && !findings.hasApplication) {
            findings.unverified(conditions.get(0).line(), Fault.of("document.unverified-profile", List.of(profiles)));
        }
        return active;
    }

    /** The enumerable property sources, highest precedence first, with composite ones flattened. */
    public static Stream<EnumerablePropertySource<?>> listable(ConfigurableEnvironment environment) {
        return enumerable(environment.getPropertySources().stream());
    }

    private static Stream<EnumerablePropertySource<?>> enumerable(Stream<PropertySource<?>> sources) {
        return sources.flatMap(source -> {
            if (source instanceof CompositePropertySource composite) {
                return enumerable(composite.getPropertySources().stream());
            }
            return source instanceof EnumerablePropertySource<?> listed ? Stream.of(listed) : Stream.empty();
        });
    }

    public static Map<String, String> flatKeys(EnumerablePropertySource<?> source, Predicate<String> wanted) {
        Map<String, String> flat = new LinkedHashMap<>();
        for (String name : source.getPropertyNames()) {
            if (wanted.test(name)) {
                flat.put(name, Objects.toString(source.getProperty(name), ""));
            }
        }
        return flat;
    }

    static Property property(String key, String value, int source) {
        return Property.of(key, ".[]", value, source, 0);
    }

    static Optional<Property> ours(Property property) {
        return PREFIX.match(property).map(KnownKeys.Match::rest);
    }
}

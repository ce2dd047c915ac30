package io.dynamicpool.server.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.server.internal.change.DocumentReview;
import io.dynamicpool.server.internal.change.PoolForm;
import io.dynamicpool.server.internal.change.ViewersText;
import io.dynamicpool.server.internal.fleet.Fleet;
import io.dynamicpool.server.internal.fleet.FleetPool;
import io.dynamicpool.server.internal.fleet.Instance;
import io.dynamicpool.server.internal.security.Caller;
import io.dynamicpool.server.internal.security.Requires;
import io.dynamicpool.server.internal.store.Application;
import io.dynamicpool.server.internal.store.Catalog;
import io.dynamicpool.server.internal.store.Change;
import io.dynamicpool.server.internal.store.Changes;
import io.dynamicpool.server.internal.store.Revisions;
import io.dynamicpool.server.internal.store.Role;
import io.dynamicpool.spring.internal.check.FaultLines;
import io.dynamicpool.spring.internal.document.EntryName;
import io.dynamicpool.spring.internal.endpoint.Names;
import io.dynamicpool.spring.internal.endpoint.SettingReport;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Instant;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Reading and checking an application's document, its revisions and its changes. */
@RestController
@RequestMapping("/api")
@RequiredArgsConstructor
final class DocumentRoutes {
    private final Catalog catalog;
    private final Revisions revisions;
    private final Changes changes;
    private final Fleet fleet;

    record RevisionRow(
            long number,
            Instant time,
            String author,
            @Nullable String approver,
            String note,
            String hash,
            long instances) {}

    record Texts(@Nullable Long number, String text, String previousText, List<String> changes) {}

    record ChangeRow(
            String id,
            String state,
            String author,
            @Nullable String approver,
            String note,
            Instant time,
            long base,
            @Nullable Long revision,
            Change.@Nullable Trial trial,
            List<String> reasons,
            List<Change.Difference> comparison) {}

    /** @param needsRestart why running instances would refuse a text that has no faults */
    record Checked(
            List<String> faults,
            List<Integer> lines,
            List<String> needsRestart,
            List<String> notes,
            List<String> changes) {}

    record Form(
            @Nullable String text,
            @Nullable String pool,
            @Nullable Map<String, @Nullable String> values) {}

    record KeyRow(String key, String description, @Nullable String fallback, List<String> choices) {}

    @GetMapping("/applications/{application}/document")
    @Requires(Role.VIEWER)
    ResponseEntity<String> document(
            @RequestAttribute Application application, @RequestAttribute Caller caller, Locale language) {
        return ResponseEntity.ok()
                .eTag(Long.toString(application.revision()))
                .contentType(new MediaType(MediaType.TEXT_PLAIN, UTF_8))
                .body(shown(catalog.document(application), application, caller, language));
    }

    private static String shown(String text, Application application, Caller caller, Locale language) {
        return caller.account().roleIn(application.name()).includes(Role.EDITOR)
                ? text
                : ViewersText.of(text, application.format(), language);
    }

    @GetMapping("/applications/{application}/revisions")
    @Requires(Role.VIEWER)
    List<RevisionRow> revisions(
            @RequestAttribute Application application, @RequestParam(defaultValue = "" + Long.MAX_VALUE) long before) {
        List<Revisions.Revision> page = revisions.before(application.name(), before);
        Map<Long, Long> running = fleet.live(application.name()).stream()
                .collect(Collectors.groupingBy(Instance::hash, Collectors.counting()));
        // After a rollback two revisions have one text, and its instances count for the later one.
        Collection<Long> latest = revisions
                .numbersOf(
                        application.name(),
                        page.stream().map(Revisions.Revision::hash).toList())
                .values();
        return page.stream()
                .map(each -> new RevisionRow(
                        each.number(),
                        each.time(),
                        each.author(),
                        each.approver(),
                        each.note(),
                        HexFormat.of().toHexDigits((int) each.hash()),
                        latest.contains(each.number()) ? running.getOrDefault(each.hash(), 0L) : 0))
                .toList();
    }

    @GetMapping("/applications/{application}/revisions/{number}")
    @Requires(Role.VIEWER)
    Texts revision(
            @RequestAttribute Application application,
            @PathVariable long number,
            @RequestAttribute Caller caller,
            Locale language) {
        return texts(application, number, revisions.text(application.name(), number), number - 1, caller, language);
    }

    @GetMapping("/applications/{application}/changes")
    @Requires(Role.VIEWER)
    List<ChangeRow> changes(@RequestAttribute Application application, Locale language) {
        return changes.latest(application.name()).stream()
                .map(change -> new ChangeRow(
                        change.id(),
                        Names.value(change.state()),
                        change.author(),
                        change.approver(),
                        change.note(),
                        change.time(),
                        change.base(),
                        change.revision(),
                        change.trial(),
                        change.reasons().stream()
                                .map(reason -> reason.in(language))
                                .toList(),
                        change.comparison()))
                .toList();
    }

    @GetMapping("/applications/{application}/changes/{id}")
    @Requires(Role.VIEWER)
    Texts change(
            @RequestAttribute Application application,
            @PathVariable UUID id,
            @RequestAttribute Caller caller,
            Locale language) {
        Change change = changes.get(application.name(), id);
        return texts(application, null, changes.text(change), change.base(), caller, language);
    }

    private Texts texts(
            Application application, @Nullable Long number, String text, long base, Caller caller, Locale language) {
        String previous = revisions.text(application.name(), base);
        return new Texts(
                number,
                shown(text, application, caller, language),
                shown(previous, application, caller, language),
                words(DocumentReview.of(text, previous, application.format()).changes().stream(), language));
    }

    @PostMapping("/applications/{application}/check")
    @Requires(Role.EDITOR)
    Checked check(@RequestAttribute Application application, HttpServletRequest request, Locale language)
            throws IOException {
        DocumentReview review =
                DocumentReview.of(EditRoutes.body(request), catalog.document(application), application.format());
        return new Checked(
                words(review.faults().stream().map(each -> each.fault().line()), language),
                review.faults().stream().map(FaultLines.Located::line).toList(),
                words(review.needsRestart().stream().map(each -> each.fault().line()), language),
                words(review.notes().stream(), language),
                words(review.changes().stream(), language));
    }

    @PostMapping("/applications/{application}/form")
    @Requires(Role.EDITOR)
    PoolForm form(@RequestAttribute Application application, @RequestBody Form form) {
        String id = Refusals.required(form.pool, "pool");
        String text = Refusals.required(form.text, "text");
        Map<String, String> values = new LinkedHashMap<>();
        Optional.ofNullable(form.values)
                .ifPresent(given -> given.forEach((key, value) -> values.put(key, Refusals.required(value, key))));
        EntryName entry = FleetPool.of(fleet.live(application.name()), id)
                .map(pool -> pool.members().getFirst().pool().entry())
                // An instance's word must not choose which entry a person edits.
                .filter(reported -> reported.isValid() && reported.poolId().equalsIgnoreCase(id))
                .orElse(EntryName.ofExecutor(id));
        return PoolForm.fill(text, application.format(), entry, values);
    }

    @GetMapping("/keys")
    @Requires(Role.NONE)
    List<KeyRow> keys(Locale language) {
        return Setting.ALL.stream()
                .filter(key -> key != Setting.SCHEDULE)
                .map(key -> new KeyRow(
                        key.key(),
                        key.description().text(language),
                        key.defaultValue().map(Text::of).orElse(null),
                        SettingReport.choices(key).map(String::valueOf).toList()))
                .toList();
    }

    private static List<String> words(Stream<Message> messages, Locale language) {
        return messages.map(message -> message.text(language)).toList();
    }
}

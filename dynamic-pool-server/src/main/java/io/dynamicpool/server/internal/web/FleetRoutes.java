package io.dynamicpool.server.internal.web;

import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.fleet.AlarmGroup;
import io.dynamicpool.server.internal.fleet.Fleet;
import io.dynamicpool.server.internal.fleet.FleetAdvice;
import io.dynamicpool.server.internal.fleet.FleetHistory;
import io.dynamicpool.server.internal.fleet.FleetPool;
import io.dynamicpool.server.internal.fleet.Instance;
import io.dynamicpool.server.internal.fleet.Outlier;
import io.dynamicpool.server.internal.fleet.Questions;
import io.dynamicpool.server.internal.fleet.Relay;
import io.dynamicpool.server.internal.security.Requires;
import io.dynamicpool.server.internal.store.Application;
import io.dynamicpool.server.internal.store.Revisions;
import io.dynamicpool.server.internal.store.Role;
import io.dynamicpool.spring.internal.endpoint.Names;
import io.dynamicpool.spring.internal.link.Reply;
import io.dynamicpool.spring.internal.link.Report;
import java.time.Instant;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What the instances of an application are doing. */
@RestController
@RequestMapping("/api/applications/{application}")
@RequiredArgsConstructor
final class FleetRoutes {
    /** Instances choose the names, so without a limit they would choose the size of a page. */
    private static final int MOST_ROWS = 2 * Report.MOST_POOLS;

    private final Fleet fleet;
    private final FleetHistory history;
    private final Revisions revisions;
    private final Questions questions;
    private final Relay relay;
    private final JsonMapper json;

    record InstanceRow(
            String id,
            String address,
            String host,
            String profile,
            Map<String, String> labels,
            String state,
            Instant lastSeen,
            @Nullable String source,
            @Nullable Long revision,
            @Nullable String hash,
            boolean onLastGoodCopy,
            @Nullable String outage,
            List<String> refused,
            List<String> overrides,
            boolean onTrial,
            int alarms,
            int pools,
            int omittedPools) {}

    record PoolRow(
            String id,
            String kind,
            String status,
            int instances,
            List<String> firing,
            long overridden,
            Map<String, Number> now,
            Map<String, Number> recent,
            @Nullable Outlier outlier,
            @Nullable FleetAdvice advice) {
        static PoolRow of(FleetPool pool, Locale language) {
            return new PoolRow(
                    pool.id(),
                    pool.members().getFirst().pool().kind(),
                    pool.worstStatus(),
                    pool.members().size(),
                    pool.pools()
                            .flatMap(each -> each.firing().stream())
                            .distinct()
                            .toList(),
                    pool.pools().filter(each -> !each.overridden().isEmpty()).count(),
                    pool.now(),
                    pool.recent(),
                    Outlier.of(pool).orElse(null),
                    FleetAdvice.of(pool, language).orElse(null));
        }
    }

    record MemberRow(
            String id,
            String address,
            String status,
            List<String> overridden,
            boolean onTrial,
            Map<String, Number> now,
            Map<String, Number> recent) {
        static MemberRow of(FleetPool.Member member) {
            Instance instance = member.instance();
            Report.Pool pool = member.pool();
            return new MemberRow(
                    instance.id(),
                    instance.address(),
                    pool.status(),
                    pool.overridden(),
                    instance.isOnTrial(pool.id()),
                    pool.now(),
                    member.recent());
        }
    }

    record PoolPage(
            Instant time,
            PoolRow pool,
            Map<String, List<@Nullable Number>> history,
            List<FleetPool.Task> tasks,
            List<MemberRow> instances) {}

    @GetMapping("/instances")
    @Requires(Role.VIEWER)
    List<InstanceRow> instances(@RequestAttribute Application application, Locale language) {
        List<Instance> all = fleet.all(application.name());
        Map<Long, Long> numbers = revisions.numbersOf(
                application.name(),
                all.stream().map(Instance::hash).distinct().limit(MOST_ROWS).toList());
        return all.stream()
                .sorted(Comparator.comparing(Instance::state)
                        .thenComparing(Instance::address)
                        .thenComparing(Instance::id))
                .map(instance -> row(instance, numbers.get(instance.hash()), language))
                .toList();
    }

    private static InstanceRow row(Instance instance, @Nullable Long revision, Locale language) {
        Report report = instance.report();
        Report.Identity identity = report.instance();
        Optional<Report.Source> source = Optional.ofNullable(report.source());
        return new InstanceRow(
                identity.id(),
                identity.address(),
                identity.host(),
                identity.profile(),
                identity.labels(),
                Names.value(instance.state()),
                instance.lastSeen(),
                source.map(known -> known.name().in(language)).orElse(null),
                revision,
                instance.hash() == 0 ? null : HexFormat.of().toHexDigits((int) instance.hash()),
                source.filter(Report.Source::onLastGoodCopy).isPresent(),
                source.map(Report.Source::outage)
                        .map(outage -> outage.in(language))
                        .orElse(null),
                instance.refused().stream().map(fault -> fault.in(language)).toList(),
                instance.overriddenPools(),
                report.trial() != null && !report.trial().pools().isEmpty(),
                report.alarms().size(),
                report.pools().size(),
                report.omittedPools());
    }

    @GetMapping("/pools")
    @Requires(Role.VIEWER)
    List<PoolRow> pools(@RequestAttribute Application application, Locale language) {
        return FleetPool.allOf(fleet.live(application.name())).stream()
                .limit(MOST_ROWS)
                .map(pool -> PoolRow.of(pool, language))
                .toList();
    }

    @GetMapping("/pool")
    @Requires(Role.VIEWER)
    PoolPage pool(@RequestAttribute Application application, @RequestParam String id, Locale language) {
        FleetPool pool = FleetPool.of(fleet.live(application.name()), id).orElseThrow(() -> Refusal.notFound(id));
        return new PoolPage(
                Instant.now(),
                PoolRow.of(pool, language),
                history.of(application.name(), id),
                pool.tasks(),
                pool.members().stream()
                        .map(MemberRow::of)
                        .sorted(Comparator.comparing(MemberRow::address).thenComparing(MemberRow::id))
                        .toList());
    }

    @GetMapping("/alarms")
    @Requires(Role.VIEWER)
    List<AlarmGroup> alarms(@RequestAttribute Application application, Locale language) {
        return AlarmGroup.allOf(fleet.live(application.name()), language).stream()
                .limit(MOST_ROWS)
                .toList();
    }

    /** Answers 202 until the instance has sent it. */
    @GetMapping("/instances/{instance}/pool")
    @Requires(Role.VIEWER)
    ResponseEntity<JsonNode> poolOfInstance(
            @RequestAttribute Application application,
            @PathVariable String instance,
            @RequestParam String id,
            @RequestParam(defaultValue = "false") boolean stacks,
            Locale language) {
        Instance live = fleet.find(application.name(), instance)
                .filter(Instance::isLive)
                .orElseThrow(() -> Refusal.notFound(instance));
        if (FleetPool.of(List.of(live), id).isEmpty()) {
            throw Refusal.notFound(id);
        }
        Questions.Asked asked = new Questions.Asked(
                application.name(), instance, new Reply.Question(id, stacks, language.getLanguage()));
        relay.pass(asked);
        return questions
                .ask(asked)
                .map(this::readOnly)
                .map(ResponseEntity::ok)
                .orElse(ResponseEntity.accepted().body(json.createObjectNode()));
    }

    private JsonNode readOnly(String detail) {
        try {
            if (json.readTree(detail) instanceof ObjectNode object) {
                return object.put("writable", false);
            }
        } catch (JacksonException e) {
            // It is refused below, like any other JSON that is no object.
        }
        throw Refusal.of(HttpStatus.BAD_GATEWAY, "fleet.bad-report");
    }
}

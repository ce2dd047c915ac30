package io.dynamicpool.core.internal.settings;

import static io.dynamicpool.core.settings.Setting.ALLOW_CORE_THREAD_TIME_OUT;
import static io.dynamicpool.core.settings.Setting.AUTO_TUNE_MIN_THREADS;
import static io.dynamicpool.core.settings.Setting.CORE_POOL_SIZE;
import static io.dynamicpool.core.settings.Setting.GROW_FIRST;
import static io.dynamicpool.core.settings.Setting.KEEP_ALIVE_TIME;
import static io.dynamicpool.core.settings.Setting.KIND;
import static io.dynamicpool.core.settings.Setting.REJECTED_HANDLER;

import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.settings.PoolKind;
import io.dynamicpool.core.settings.RejectionPolicy;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** The settings that each {@link PoolKind} accepts. */
public final class KindRules {

    private static final int FIRST_JDK_WITH_VIRTUAL_THREADS = 21;

    /** The JDK's policies would leave the futures of dropped tasks incomplete, so the built-in ones replace them. */
    private static final Map<Class<?>, RejectionPolicy> JDK_POLICIES = Map.of(
            ThreadPoolExecutor.AbortPolicy.class, RejectionPolicy.ABORT,
            ThreadPoolExecutor.CallerRunsPolicy.class, RejectionPolicy.CALLER_RUNS,
            ThreadPoolExecutor.DiscardPolicy.class, RejectionPolicy.DISCARD,
            ThreadPoolExecutor.DiscardOldestPolicy.class, RejectionPolicy.DISCARD_OLDEST);

    private KindRules() {}

    /** The built-in policy that this is, or that replaces it; null for a handler that a user wrote. */
    public static @Nullable RejectionPolicy builtIn(RejectionPolicy policy) {
        return policy.handler() == null
                ? policy
                : JDK_POLICIES.get(policy.handler().getClass());
    }

    /** The keys that do not apply to a kind. A pool's own entry is refused if it states one. */
    public static List<Setting<?>> inapplicableKeys(PoolKind kind) {
        return switch (kind) {
            case VIRTUAL -> List.of(CORE_POOL_SIZE, KEEP_ALIVE_TIME, ALLOW_CORE_THREAD_TIME_OUT, GROW_FIRST);
            case ORDERED -> List.of(GROW_FIRST, Setting.MAX_WAIT, Setting.TASKS);
            default -> List.of();
        };
    }

    public static Fault changeFault(StatedSettings running, PoolKind next) {
        return Fault.of("settings.kind.change", PoolKind.of(running), next).atKey(KIND.key());
    }

    /** The values that do not suit the kind that they ask for. */
    static List<Fault> faults(StatedSettings values) {
        PoolKind kind = PoolKind.of(values);
        List<Fault> faults = new ArrayList<>();
        for (Setting<?> key : inapplicableKeys(kind)) {
            if (values.states(key)) {
                faults.add(SettingRules.fault("settings.kind.remove", key, values, kind));
            }
        }
        int jdk = Runtime.version().feature();
        if (kind == PoolKind.VIRTUAL && jdk < FIRST_JDK_WITH_VIRTUAL_THREADS) {
            faults.add(SettingRules.fault("settings.kind.old-jdk", KIND, values, FIRST_JDK_WITH_VIRTUAL_THREADS, jdk));
        }
        int limit = Setting.MAX_CORE_POOL_SIZE;
        if (kind != PoolKind.VIRTUAL && values.get(AUTO_TUNE_MIN_THREADS).orElse(1) > limit) {
            faults.add(SettingRules.fault("settings.kind.core-limit", AUTO_TUNE_MIN_THREADS, values, limit));
        }
        faults.addAll(QueueRules.faults(values, kind));
        RejectionPolicy policy = builtIn(values.get(REJECTED_HANDLER).orElse(RejectionPolicy.ABORT));
        if (kind == PoolKind.ORDERED && policy == null) {
            faults.add(SettingRules.fault("settings.kind.own-handler", REJECTED_HANDLER, values, kind));
        } else if (kind == PoolKind.SCHEDULED && RejectionPolicy.DISCARD_OLDEST.equals(policy)) {
            faults.add(SettingRules.fault("settings.kind.drops-run", REJECTED_HANDLER, values, kind));
        }
        return faults;
    }
}

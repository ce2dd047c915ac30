package io.dynamicpool.spring.internal.endpoint;

import io.dynamicpool.core.message.Fault;
import java.util.List;
import java.util.Locale;
import org.springframework.core.Conventions;

/** How constants and faults are written in the endpoint's JSON. */
public final class Names {
    private Names() {}

    /** As a value: {@code remote-node}. */
    public static String value(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static List<String> texts(List<Fault> faults, Locale language) {
        return faults.stream().map(fault -> fault.text(language)).toList();
    }

    /** As a field: {@code queueSize}. */
    public static String field(Enum<?> constant) {
        return Conventions.attributeNameToPropertyName(value(constant));
    }
}

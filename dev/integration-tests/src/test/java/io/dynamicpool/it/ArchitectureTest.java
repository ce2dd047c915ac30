package io.dynamicpool.it;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static io.dynamicpool.it.Library.CORE;
import static io.dynamicpool.it.Library.FRAMEWORKS;
import static io.dynamicpool.it.Library.NACOS;
import static io.dynamicpool.it.Library.STARTER;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    @Test
    void coreUsesOnlyTheJdkSlf4jMicrometerTtlAndLogback() {
        // Micrometer's Prometheus registry hands out the Prometheus client's types.
        onlyUses(CORE, "io.micrometer..", "io.prometheus..", "com.alibaba.ttl..", "ch.qos.logback.classic.util");
    }

    /** Core and the Nacos adapter are compiled against SLF4J 2. The compiler checks the rest of what Boot 2.7 lacks. */
    @Test
    void nothingNeedsSlf4j2() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.slf4j.spi..", "org.slf4j.event..")
                .check(Library.CLASSES);
    }

    @Test
    void theNacosAdapterUsesOnlyCoreAndTheClient() {
        // The logging systems are optional, and only for masking the client's log.
        onlyUses(NACOS, "com.alibaba.nacos..", "ch.qos.logback..", "org.apache.logging.log4j..");
    }

    private static void onlyUses(String module, String... libraries) {
        List<String> allowed = new ArrayList<>(List.of(libraries));
        allowed.addAll(List.of(
                module + "..", CORE + "..", "java..", "javax..", "org.slf4j..", "org.jspecify..", "lombok..", ""));
        classes()
                .that()
                .resideInAPackage(module + "..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed.toArray(String[]::new))
                .check(Library.CLASSES);
    }

    @Test
    void oneClassOfTheStarterNamesNacosSoThatItCanBeExcluded() {
        noClasses()
                .that()
                .resideInAnyPackage(STARTER + "..", FRAMEWORKS + "..")
                .and()
                .doNotHaveSimpleName("NacosSources")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(NACOS + "..", "com.alibaba.nacos..")
                .check(Library.CLASSES);
    }

    @Test
    void packagesHaveNoCycles() {
        // A package of the API and the internal package of the same name are one part.
        SliceAssignment parts = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                return type.getPackageName().startsWith("io.dynamicpool.")
                        ? SliceIdentifier.of(type.getPackageName().replace(".internal.", "."))
                        : SliceIdentifier.ignore();
            }

            @Override
            public String getDescription() {
                return "parts";
            }
        };
        slices().assignedFrom(parts).should().beFreeOfCycles().check(Library.CLASSES);
    }

    @Test
    void staticFieldsAreFinal() {
        fields().that().areStatic().should().beFinal().check(Library.CLASSES);
    }

    @Test
    void onlyTheContextHolderKeepsStateInAStaticField() {
        List<String> mutable = Library.CLASSES.stream()
                .flatMap(type -> type.getFields().stream())
                .filter(field -> field.getModifiers().contains(JavaModifier.STATIC))
                .filter(ArchitectureTest::holdsState)
                .map(field -> field.getOwner().getSimpleName())
                .toList();

        assertThat(mutable).containsExactly("ApplicationContextHolder");
    }

    private static boolean holdsState(JavaField field) {
        String type = field.getRawType().getName();
        if (!field.getRawType().isAssignableTo(Collection.class)
                && !field.getRawType().isAssignableTo(Map.class)) {
            return type.matches("java.lang.\\w*ThreadLocal|java.util.concurrent.(?!.*FieldUpdater).*");
        }
        try {
            Field reflected = field.reflect();
            reflected.setAccessible(true);
            return !reflected
                    .get(null)
                    .getClass()
                    .getName()
                    .matches("java.util.(ImmutableCollections|Collections\\$Unmodifiable).*");
        } catch (IllegalAccessException e) {
            throw new LinkageError(field.getFullName(), e);
        }
    }

    @Test
    void nothingReflectsIntoPrivateMembers() {
        noClasses()
                .should()
                .callMethod(Field.class, "setAccessible", boolean.class)
                .orShould()
                .callMethod(AccessibleObject.class, "setAccessible", boolean.class)
                .check(Library.CLASSES);
    }
}

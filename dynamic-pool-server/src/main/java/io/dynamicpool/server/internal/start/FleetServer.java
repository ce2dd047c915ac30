package io.dynamicpool.server.internal.start;

import io.dynamicpool.server.internal.base.ServerSettings;
import io.dynamicpool.server.internal.fleet.Fleet;
import io.dynamicpool.server.internal.fleet.HeldRequests;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.InstantSource;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.PropertiesLoaderUtils;

/** The server as a Spring Boot application. */
@SpringBootApplication(scanBasePackages = "io.dynamicpool.server.internal", proxyBeanMethods = false)
@EnableConfigurationProperties(ServerSettings.class)
public class FleetServer {
    @Bean
    static Fleet fleet(ServerSettings settings) {
        return new Fleet(settings, InstantSource.system(), Runtime.getRuntime().maxMemory() * 2 / 5);
    }

    @Bean
    static HeldRequests heldRequests() {
        return new HeldRequests(Runtime.getRuntime().maxMemory());
    }

    /**
     * Returns once the server takes requests.
     *
     * @param arguments Spring Boot's, such as {@code --server.port=9270}
     */
    public static ConfigurableApplicationContext start(String... arguments) {
        // A virtual thread keeps its carrier while it computes, so two long checks would hold up every request on two
        // cores.
        System.getProperties()
                .putIfAbsent(
                        "jdk.virtualThreadScheduler.parallelism",
                        Integer.toString(8 * Runtime.getRuntime().availableProcessors()));
        SpringApplication application = new SpringApplication(FleetServer.class);
        try {
            application.setDefaultProperties(PropertiesLoaderUtils.loadProperties(
                    new ClassPathResource("io/dynamicpool/server/defaults.properties")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        application.addInitializers(context -> prepareDataDirectory(context.getEnvironment()));
        return application.run(arguments);
    }

    /** Only its owner may read the directory, as documents hold the secrets of webhooks. */
    private static void prepareDataDirectory(ConfigurableEnvironment environment) {
        Path directory = Path.of(environment.getRequiredProperty("dynamic-pool.data-directory"))
                .toAbsolutePath()
                .normalize();
        try {
            if (Files.notExists(directory)) {
                Files.createDirectories(directory);
                if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot create " + directory + "; set dynamic-pool.data-directory to a place that may be written",
                    e);
        }
        environment
                .getPropertySources()
                .addLast(new MapPropertySource("dataPath", Map.of("dynamic-pool.data-path", directory.toString())));
        // The Nacos client keeps copies of documents and a log, by default in the home directory.
        System.getProperties().putIfAbsent("JM.SNAPSHOT.PATH", directory.toString());
        System.getProperties().putIfAbsent("nacos.logging.default.config.enabled", "false");
    }
}

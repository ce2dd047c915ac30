package io.dynamicpool.spring.internal.endpoint.actuator;

import io.dynamicpool.core.internal.alarm.AlarmMonitor;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.registry.ThreadPoolExecutorRegistry;
import io.dynamicpool.spring.internal.document.DocumentReader;
import io.dynamicpool.spring.internal.endpoint.CallAdvisor;
import io.dynamicpool.spring.internal.endpoint.DryRun;
import io.dynamicpool.spring.internal.endpoint.Overrides;
import io.dynamicpool.spring.internal.endpoint.Reports;
import io.dynamicpool.spring.internal.endpoint.ReportsConfiguration;
import io.dynamicpool.spring.internal.endpoint.ThreadPoolsEndpoint;
import io.dynamicpool.spring.internal.endpoint.console.ConsoleEndpoint;
import io.dynamicpool.spring.internal.endpoint.console.CsrfTokens;
import io.dynamicpool.spring.internal.refresh.SourceFollower;
import io.dynamicpool.spring.internal.watch.WatchAutoConfiguration;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.actuate.autoconfigure.endpoint.expose.EndpointExposure;
import org.springframework.boot.actuate.endpoint.EndpointId;
import org.springframework.boot.actuate.endpoint.web.PathMapper;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.autoconfigure.condition.SearchStrategy;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** Configures the endpoint, the console and the health contribution, for an application that has the actuator. */
@AutoConfiguration(after = WatchAutoConfiguration.class)
@ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
@ConditionalOnBean(value = AlarmMonitor.class, search = SearchStrategy.CURRENT)
@Import({HealthConfigurations.BeforeBoot4.class, HealthConfigurations.Boot4.class})
public class ThreadPoolsActuatorAutoConfiguration {
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication
    @ConditionalOnAvailableEndpoint(endpoint = ThreadPoolsEndpoint.class, exposure = EndpointExposure.WEB)
    @Conditional(EndpointAccess.ToPools.class)
    @Import(ReportsConfiguration.class)
    static class Endpoints {
        @Bean
        CallAdvisor threadPoolsCallAdvisor() {
            return new CallAdvisor();
        }

        @Bean
        @ConditionalOnMissingBean
        ThreadPoolsEndpoint threadPoolsEndpoint(
                ThreadPoolExecutorRegistry registry,
                Reports reports,
                DocumentReader reader,
                SourceFollower follower,
                Environment environment) {
            return new ThreadPoolsEndpoint(
                    registry.unwrap(PoolRegistry.class),
                    reports,
                    new Overrides(registry.unwrap(PoolRegistry.class), reader),
                    new DryRun(reader, follower),
                    EndpointAccess.of(ThreadPoolsEndpoint.ID, environment) == EndpointAccess.UNRESTRICTED);
        }

        @Bean
        static ReadOnlyPosts threadPoolsReadOnlyPosts(Environment environment) {
            return new ReadOnlyPosts(environment);
        }

        @Bean
        PathMapper threadPoolsConsolePath() {
            return new ConsolePath();
        }

        @Bean
        @ConditionalOnMissingBean
        @ConditionalOnAvailableEndpoint(exposure = EndpointExposure.WEB)
        @Conditional(EndpointAccess.ToConsole.class)
        ConsoleEndpoint threadPoolsConsoleEndpoint(List<PathMapper> paths, ObjectProvider<CsrfTokens> tokens) {
            return new ConsoleEndpoint(
                    PathMapper.getRootPath(paths, EndpointId.of(ConsoleEndpoint.ID)),
                    PathMapper.getRootPath(paths, EndpointId.of(ThreadPoolsEndpoint.ID)),
                    tokens.getIfAvailable(() -> CsrfTokens.NONE));
        }

        @Bean
        @ConditionalOnClass(name = "org.springframework.security.web.csrf.CsrfToken")
        @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
        CsrfTokens threadPoolsServletCsrfTokens() {
            return new CsrfTokens.Servlet();
        }

        @Bean
        @ConditionalOnClass(name = "org.springframework.security.web.server.csrf.CsrfToken")
        @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
        CsrfTokens threadPoolsReactiveCsrfTokens() {
            return new CsrfTokens.Reactive();
        }
    }
}

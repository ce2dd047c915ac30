package io.dynamicpool.server.internal.web;

import io.dynamicpool.server.internal.base.RequestLanguage;
import io.dynamicpool.server.internal.security.RoleCheck;
import io.dynamicpool.server.internal.security.SecurityConfiguration;
import lombok.RequiredArgsConstructor;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Serves the pages, with the console's files beside them, and puts the role check before every route of the API. */
@Configuration(proxyBeanMethods = false)
@RequiredArgsConstructor
class WebConfiguration implements WebMvcConfigurer {
    static final String PAGES = "io/dynamicpool/server/page/";

    private final RoleCheck roles;

    @Bean
    static RequestLanguage localeResolver() {
        return new RequestLanguage();
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(roles)
                .addPathPatterns("/api/**")
                .excludePathPatterns(SecurityConfiguration.SESSION_PATH);
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler("/page/*").addResourceLocations("classpath:" + PAGES);
        registry.addResourceHandler("/console/*")
                .addResourceLocations("classpath:io/dynamicpool/spring/internal/endpoint/console/page/");
    }
}

package io.dynamicpool.server.internal.security;

import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.base.ServerSettings;
import io.dynamicpool.server.internal.store.Accounts;
import io.dynamicpool.server.internal.store.Actor;
import io.dynamicpool.server.internal.store.Role;
import io.dynamicpool.server.internal.store.Transactions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Base64;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpStatus;
import org.springframework.security.crypto.keygen.Base64StringKeyGenerator;
import org.springframework.stereotype.Component;

/** Creates the user {@code admin} in a new database, before the server takes requests. There is no default password. */
@Slf4j
@Component
@RequiredArgsConstructor
final class FirstAdministrator implements SmartInitializingSingleton {
    private static final String NAME = "admin";

    private final Transactions transactions;
    private final Accounts accounts;
    private final Users users;
    private final ServerSettings settings;
    private final Environment environment;

    @Override
    public void afterSingletonsInstantiated() {
        boolean reset = environment.getProperty("dynamic-pool.reset-admin", Boolean.class, false);
        if (!reset && !accounts.all().isEmpty()) {
            return;
        }
        String given = environment.getProperty("DYNAMIC_POOL_ADMIN_PASSWORD", "");
        String password = given.isEmpty()
                ? new Base64StringKeyGenerator(Base64.getUrlEncoder().withoutPadding(), 32).generateKey()
                : given;
        try {
            transactions.run(Transactions.Scope.ACCOUNTS, () -> {
                if (reset && accounts.find(NAME).isPresent()) {
                    users.resetPassword(NAME, password, Actor.SERVER);
                } else {
                    users.create(NAME, password, Actor.SERVER);
                }
                users.setRole(NAME, Accounts.ALL, Role.ADMINISTRATOR, Actor.SERVER);
                // Before the commit, so that there is never an administrator whose password nobody has.
                if (given.isEmpty()) {
                    write(password);
                }
            });
        } catch (Refusal e) {
            // A conflict means that another server has just created it.
            if (e.status != HttpStatus.CONFLICT) {
                throw new IllegalStateException("DYNAMIC_POOL_ADMIN_PASSWORD is refused: " + e.faults.getFirst());
            }
        }
    }

    private void write(String password) {
        Path file = settings.dataDirectory().toAbsolutePath().resolve("admin-password");
        try {
            // The JDK makes a temporary file readable by its owner only.
            Path draft = Files.createTempFile(settings.dataDirectory(), "admin-password", ".tmp");
            Files.writeString(draft, password + "\n", StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write the first password to " + file, e);
        }
        log.warn("The password of the user {} is in {}. Sign in, change it, and delete the file", NAME, file);
    }
}

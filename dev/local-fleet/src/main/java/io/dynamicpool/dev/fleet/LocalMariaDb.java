package io.dynamicpool.dev.fleet;

import java.util.List;

/** The system's MariaDB. */
final class LocalMariaDb extends LocalMySqlOrMariaDb {
    LocalMariaDb() {
        super("mariadb", "mariadb", "mariadb-dump");
    }

    @Override
    void install() {
        run(onData("mariadb-install-db", "--skip-test-db"));
    }

    @Override
    List<String> serverCommand() {
        return server("mariadbd");
    }
}

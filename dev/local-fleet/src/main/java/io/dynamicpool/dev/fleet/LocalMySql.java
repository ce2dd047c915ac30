package io.dynamicpool.dev.fleet;

import java.nio.file.Path;
import java.util.List;

/** The MySQL in the folder {@code MYSQL_BIN}. It is not looked for on the PATH, where Debian has MariaDB under its names. */
final class LocalMySql extends LocalMySqlOrMariaDb {
    LocalMySql() {
        super("mysql", program("mysql"), program("mysqldump"));
    }

    private static String program(String name) {
        String folder = System.getenv("MYSQL_BIN");
        if (folder == null) {
            throw new IllegalStateException(
                    "Set MYSQL_BIN to the folder of MySQL's programs; dev/local-fleet/install-mysql prints one");
        }
        return Path.of(folder, name).toAbsolutePath().toString();
    }

    /** The folder may be one that only this user can read, so the server changes its user itself, once it is loaded. */
    @Override
    List<String> asOtherUser() {
        return List.of();
    }

    @Override
    void install() {
        run(onData(program("mysqld"), "--initialize", "--user=nobody"));
    }

    @Override
    List<String> serverCommand() {
        // The X protocol would listen on every interface.
        return server(program("mysqld"), "--user=nobody", "--mysqlx=OFF");
    }
}

package io.dynamicpool.dev.fleet;

import java.io.File;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The newest PostgreSQL that Debian's or Ubuntu's packages have installed. */
final class LocalPostgreSql extends LocalDatabase {
    private final Path programs = Stream.of(
                    Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]))
            .map(version -> new File(version, "bin"))
            .filter(bin -> new File(bin, "postgres").canExecute())
            .max(Comparator.naturalOrder())
            .orElseThrow(() -> new IllegalStateException("There is no PostgreSQL; install the package postgresql"))
            .toPath();

    LocalPostgreSql() {
        super("postgresql");
    }

    @Override
    void install() {
        run(command(
                "initdb",
                "--pgdata=data",
                "--no-sync",
                "--encoding=UTF8",
                "--username=" + NAME,
                "--auth=scram-sha-256",
                "--pwfile=" + write("password", password)));
    }

    @Override
    List<String> serverCommand() {
        return command("postgres", "-D", "data", "-h", "127.0.0.1", "-p", "" + port, "-k", "");
    }

    @Override
    List<String> clientCommand(String sql) {
        return command("psql", connection("postgres"), "--command=" + sql);
    }

    @Override
    List<String> stopCommand() {
        return command("pg_ctl", "stop", "--pgdata=data", "--mode=immediate");
    }

    @Override
    public Path dump() {
        Path file = directory.resolve("dump.sql");
        run(command("pg_dump", connection(NAME), "--file=" + file));
        return file;
    }

    @Override
    public void load(Path dump) {
        run(command("psql", connection(NAME), "--set=ON_ERROR_STOP=1", "--file=" + dump));
    }

    private String connection(String database) {
        return "--dbname=postgresql://" + NAME + "@127.0.0.1:" + port + "/" + database;
    }

    private List<String> command(String program, String... arguments) {
        return Stream.concat(Stream.of(programs.resolve(program).toString()), Stream.of(arguments))
                .toList();
    }
}

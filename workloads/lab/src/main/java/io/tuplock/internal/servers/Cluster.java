package io.tuplock.internal.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.security.auth.module.UnixSystem;
import io.tuplock.internal.io.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A PostgreSQL cluster that lasts as long as it is open. Its socket is in a folder that only its user can enter, and its
 * loopback port, if it has one, asks for a random password. PostgreSQL will not run as root, so root's cluster belongs to {@code nobody}.
 */
public final class Cluster implements AutoCloseable {
    private static final String UNPRIVILEGED = "nobody";
    private static final int PORT = 5432;
    private static final String LOOPBACK = InetAddress.getLoopbackAddress().getHostAddress();

    /** Tidies up once its input closes, as that does however we end, even by SIGKILL. */
    private static final String KEEPER = """
            trap '' INT TERM HUP
            read -r unused
            folder=$1
            shift
            for try in 1 2 3 4 5; do
              "$@" -D "$folder/data" -m immediate stop
              rm -rf "$folder" && break
              sleep 1
            done
            """;

    private final Programs programs;
    private final List<String> asOwner;
    private final Path folder;
    private final Process keeper;
    private final boolean overTcp;
    private final String password = UUID.randomUUID().toString();
    private int port = PORT;

    /** @param settings for the server's configuration file */
    public Cluster(Programs programs, Map<String, String> settings) throws InterruptedException {
        this(programs, settings, false);
    }

    public Cluster(Programs programs, Map<String, String> settings, boolean overTcp) throws InterruptedException {
        this.overTcp = overTcp;
        this.programs = programs;
        asOwner = new UnixSystem().getUid() == 0 ? List.of(runuser(), "-u", UNPRIVILEGED, "--") : List.of();
        try {
            folder = Files.createTempDirectory("tuplock-cluster");
            List<String> command = new ArrayList<>(List.of("sh", "-c", KEEPER, "tuplock-cluster", folder.toString()));
            command.addAll(asOwner("pg_ctl"));
            keeper = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new BadInputException("cannot make a folder for the cluster: " + e.getMessage(), e);
        }
        boolean started = false;
        try {
            start(settings);
            started = true;
        } catch (IOException e) {
            throw new BadInputException("cannot make a cluster in " + folder + ": " + e.getMessage(), e);
        } finally {
            if (!started) {
                close();
            }
        }
    }

    /** The settings that no session can change. */
    static Set<String> serverOnlySettings(Programs programs) throws InterruptedException {
        try (Child postgres =
                new Child("postgres", List.of(programs.path("postgres"), "--describe-config"), Map.of(), "")) {
            return postgres.await()
                    .lines()
                    .map(line -> line.split("\t", -1))
                    .filter(cells ->
                            cells.length > 1 && Set.of("postmaster", "sighup").contains(cells[1]))
                    .map(cells -> cells[0].toLowerCase(Locale.ROOT))
                    .collect(Collectors.toSet());
        }
    }

    private static String runuser() {
        return Stream.of("/usr/sbin/runuser", "/sbin/runuser")
                .filter(path -> Files.isExecutable(Path.of(path)))
                .findFirst()
                .orElse("runuser");
    }

    private void start(Map<String, String> settings) throws IOException, InterruptedException {
        if (!asOwner.isEmpty()) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(UNPRIVILEGED));
        }
        String data = folder.resolve("data").toString();
        Path secret = Files.writeString(folder.resolve("password"), password);
        Files.setOwner(secret, Files.getOwner(folder));
        if (overTcp) {
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                port = free.getLocalPort();
            }
        }
        run(
                "initdb",
                "--no-sync",
                "--auth-local=trust",
                "--auth-host=scram-sha-256",
                "--pwfile=" + secret,
                "--username=postgres",
                "--encoding=UTF8",
                "--locale=C",
                "-D",
                data);
        Map<String, String> all = new LinkedHashMap<>(settings);
        // These come last, so that no setting opens the cluster to others.
        all.putAll(Map.of(
                "listen_addresses",
                overTcp ? LOOPBACK : "",
                "unix_socket_directories",
                '"' + folder.toString() + '"',
                "port",
                "" + port));
        StringBuilder lines = new StringBuilder();
        all.forEach((name, value) -> lines.append(
                name + " = '" + value.replace("\\", "\\\\").replace("'", "''").replace("\n", "\\n") + "'\n"));
        Files.writeString(Path.of(data, "postgresql.conf"), lines, StandardOpenOption.APPEND);
        Path log = folder.resolve("log");
        try {
            run("pg_ctl", "-D", data, "-l", log.toString(), "--wait", "start");
        } catch (BadInputException e) {
            String logged = Files.exists(log) ? new String(Files.readAllBytes(log), UTF_8) : "";
            throw new BadInputException(
                    "PostgreSQL did not start: "
                            + logged.lines()
                                    .filter(line -> line.matches(".*(FATAL|invalid|too long).*"))
                                    .map(line -> line.replaceFirst(".*?(LOG|FATAL): +", ""))
                                    .findFirst()
                                    .orElse(e.getMessage()),
                    e);
        }
    }

    private void run(String program, String... arguments) throws InterruptedException {
        List<String> command = asOwner(program);
        command.addAll(List.of(arguments));
        try (Child child = new Child(program, command, Map.of(), "")) {
            child.finish();
        } catch (BadInputException e) {
            if (!asOwner.isEmpty() && String.valueOf(e.getMessage()).contains("Permission denied")) {
                throw new BadInputException(
                        "PostgreSQL does not run as root, and the user " + UNPRIVILEGED + " cannot reach "
                                + programs.folder() + " or " + folder.getParent(),
                        e);
            }
            throw e;
        }
    }

    private List<String> asOwner(String program) {
        List<String> command = new ArrayList<>(asOwner);
        command.add(programs.path(program));
        return command;
    }

    public SocketAddress socket() {
        return UnixDomainSocketAddress.of(folder.resolve(".s.PGSQL." + port));
    }

    public Conninfo connection() {
        return Conninfo.of(overTcp ? LOOPBACK : folder.toString(), port);
    }

    /** What a client needs besides {@link #connection}, which may show on a command line. */
    public Map<String, String> clientEnvironment() {
        return Map.of("PGPASSWORD", password);
    }

    @Override
    public void close() {
        try {
            keeper.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        keeper.onExit().join();
    }
}

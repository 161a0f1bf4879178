package org.ravenstream.dashboard.web;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.staticfiles.Location;
import io.javalin.util.JavalinException;
import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.shards.ShardFinder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The web view of a log. It writes nothing. */
public final class Dashboard implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Dashboard.class);
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30";

    /** The page may load and run only our own files. */
    private static final String POLICY =
            "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'";

    private final Access access;
    private final Feed feed;
    private final Ticks ticks;
    private final Routes routes;
    private final Javalin server;

    /** The commands that its pages suggest end with {@code location}: the flags that say where the log is. */
    public Dashboard(EventLog log, List<String> location, Access access) {
        this.access = access;
        feed = new Feed(log);
        ticks = new Ticks(feed);
        routes = new Routes(feed, new ShardFinder(log), new CommandLines(location, access));
        try {
            server = listen(access.port().orElse(Access.USUAL_PORT));
        } catch (RuntimeException e) {
            feed.close();
            throw e;
        }
    }

    /** Only listening tells whether a port is free, since another command may be starting too. */
    private Javalin listen(int port) {
        try {
            return Javalin.create(this::configure).start(access.host(), port);
        } catch (JavalinException e) {
            if (!(Throwables.getRootCause(e) instanceof BindException taken)) {
                throw e;
            }
            if (port == 0 || access.port().isPresent()) {
                throw cannotListen(access.host(), port, taken);
            }
            return listen(0);
        }
    }

    /** Refuses a port that is asked for and taken, before any other work starts. */
    public static void checkPort(Access access) {
        access.port().ifPresent(port -> {
            try {
                new ServerSocket(port, 1, InetAddress.getByName(access.host())).close();
            } catch (IOException e) {
                throw cannotListen(access.host(), port, e);
            }
        });
    }

    /** Where a browser on this machine finds it. It leaves out the token. */
    public URI address() {
        String host = Set.of("0.0.0.0", "::").contains(access.host()) ? "localhost" : access.host();
        return URI.create("http://" + HostAndPort.fromParts(host, server.port()) + "/");
    }

    /** What to print for its user. A token of their own choosing stays out of logs. */
    public String link() {
        return address() + "?token=" + (access.isOwnToken() ? "YOUR-TOKEN" : access.token());
    }

    private void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        // An address names every selected run.
        config.jetty.modifyHttpConfiguration(http -> http.setRequestHeaderSize(64 << 10));
        Map.of("/", "/org/ravenstream/dashboard/page", "/uplot", UPLOT)
                .forEach((path, folder) -> config.staticFiles.add(files -> {
                    files.hostedPath = path;
                    files.directory = folder;
                    files.location = Location.CLASSPATH;
                }));
        config.routes.before(request -> {
            request.header(Header.CONTENT_SECURITY_POLICY, POLICY)
                    .header(Header.X_CONTENT_TYPE_OPTIONS, "nosniff")
                    .header(Header.REFERRER_POLICY, "no-referrer")
                    .header(Header.CACHE_CONTROL, "no-cache");
            access.check(request);
        });
        routes.addTo(config.routes);
        config.routes.sse("/api/events", ticks::serve);
        config.routes.exception(
                HttpResponseException.class, (failure, request) -> refuse(request, failure.getStatus(), failure));
        config.routes.exception(
                InvalidInputException.class,
                (failure, request) -> refuse(request, HttpStatus.BAD_REQUEST.getCode(), failure));
        config.routes.exception(Exception.class, (failure, request) -> {
            LOG.info("could not answer {}", request.path(), failure);
            refuse(request, HttpStatus.INTERNAL_SERVER_ERROR.getCode(), failure);
        });
    }

    private static void refuse(Context request, int status, Exception failure) {
        request.removeHeader(Header.CONTENT_DISPOSITION).status(status).json(Map.of("error", Reasons.of(failure)));
    }

    private static InvalidInputException cannotListen(String host, int port, Throwable cause) {
        return new InvalidInputException("the dashboard cannot listen on port " + port + " of " + host + ": "
                + Reasons.of(cause) + "; give another --port, or --port 0 for any free one");
    }

    /** Open pages get the log's final state first, so close it after whatever writes that. */
    @Override
    public void close() {
        feed.close();
        ticks.close();
        server.stop();
    }
}

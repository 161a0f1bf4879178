package org.ravenstream.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.Host;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says which host a directory's server is on. Locks alone would not do, since network file systems may not share them. */
final class HostClaim {
    /** A claim that is not renewed for this long is a dead server's. */
    static final Duration LONGEST_SILENCE = Duration.ofSeconds(20);

    private static final Logger LOG = LoggerFactory.getLogger(HostClaim.class);
    private static final Duration INTERVAL = Duration.ofMillis(200);
    private static final Duration BETWEEN_RENEWALS = Duration.ofSeconds(1);
    private static final Duration SILENCE_WORTH_A_NOTE = Duration.ofSeconds(2);

    /** Of two hosts that claim at the same moment, the loser must find out before its broker writes. */
    private static final int QUICK_RENEWALS = 25;

    private record Renewal(String host, FileTime time) {}

    private final Path file;
    private boolean isHeld;

    HostClaim(Path file) {
        this.file = file;
    }

    /**
     * Watches another host's claim, since that host's clock may differ from ours. It throws if the claim is renewed,
     * and otherwise removes it.
     *
     * @return whether there was such a claim
     */
    boolean outwaitOtherHost(Duration silence) throws IOException {
        Optional<Renewal> first = ofOtherHost();
        if (first.isEmpty()) {
            return false;
        }
        if (staysSilent(first.get(), SILENCE_WORTH_A_NOTE)) {
            LOG.warn(
                    "{} was not closed on the host {}; waiting {} s to be sure that nothing there still uses it",
                    file.getParent(),
                    first.get().host(),
                    silence.toSeconds());
            if (staysSilent(first.get(), silence.minus(SILENCE_WORTH_A_NOTE))) {
                Files.deleteIfExists(file);
            }
        }
        return true;
    }

    /** False once the claim is released. */
    private boolean staysSilent(Renewal last, Duration time) throws IOException {
        long deadline = System.nanoTime() + time.toNanos();
        while (System.nanoTime() < deadline) {
            Uninterruptibles.sleepUninterruptibly(INTERVAL);
            Optional<Renewal> now = ofOtherHost();
            if (now.isEmpty()) {
                return false;
            }
            if (!now.get().equals(last)) {
                throw inUse(now.get());
            }
        }
        return true;
    }

    /** Claims the directory, and renews that from a thread of its own, since a broker may take minutes to start. */
    synchronized void hold(Runnable ifLost) throws IOException {
        Optional<Renewal> other = ofOtherHost();
        if (other.isPresent()) {
            throw inUse(other.get());
        }
        AtomicFile.write(file, out -> out.write(Host.name().getBytes(UTF_8)));
        isHeld = true;
        Thread renewing = new Thread(
                () -> {
                    for (int renewals = 0; renew(ifLost); renewals++) {
                        Uninterruptibles.sleepUninterruptibly(renewals < QUICK_RENEWALS ? INTERVAL : BETWEEN_RENEWALS);
                    }
                },
                "host-claim");
        renewing.setDaemon(true);
        renewing.start();
    }

    private synchronized boolean renew(Runnable ifLost) {
        try {
            if (isHeld && isOfThisHost()) {
                Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
            } else if (isHeld) {
                isHeld = false;
                ifLost.run();
            }
        } catch (IOException e) {
            LOG.info("could not renew {}", file, e);
        }
        return isHeld;
    }

    synchronized void release() throws IOException {
        if (isHeld) {
            isHeld = false;
            Files.deleteIfExists(file);
        }
    }

    boolean isOfThisHost() throws IOException {
        return read().filter(HostClaim::isOurs).isPresent();
    }

    private Optional<Renewal> ofOtherHost() throws IOException {
        return read().filter(renewal -> !isOurs(renewal));
    }

    private static boolean isOurs(Renewal renewal) {
        return renewal.host().equals(Host.name());
    }

    private Optional<Renewal> read() throws IOException {
        try {
            // Opening the file first makes NFS drop the time that it has cached.
            String host = Files.readString(file).strip();
            return Optional.of(new Renewal(host, Files.getLastModifiedTime(file)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    private UnavailableException inUse(Renewal renewal) {
        return new UnavailableException(file.getParent() + " is in use on the host " + renewal.host()
                + "; run the command there, or give another --data, or use a cluster");
    }
}

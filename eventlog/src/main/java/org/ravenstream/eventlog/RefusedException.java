package org.ravenstream.eventlog;

import com.google.common.base.Throwables;
import java.util.Optional;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TopicDeletionDisabledException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/**
 * The broker or the registry says no, and will until somebody changes a setting or a right. As with an outage, no run
 * or record is to blame. Unlike an outage, it ends the command.
 */
public final class RefusedException extends UnavailableException {
    private static final long serialVersionUID = 1L;

    public RefusedException(String message) {
        super(message);
    }

    public RefusedException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The refusal among a failure's causes, if there is one. */
    public static Optional<RefusedException> behind(Throwable failure) {
        return behind(failure, "the Kafka broker refused us");
    }

    /** Takes the words that start the message of a refusal by Kafka. */
    public static Optional<RefusedException> behind(Throwable failure, String who) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof RefusedException refusal) {
                return Optional.of(refusal);
            }
            Optional<String> cure = cureFor(cause);
            if (cure.isPresent()) {
                String reason = Reasons.of(cause).replaceFirst("\\.$", "");
                return Optional.of(new RefusedException(who + ": " + reason + "; " + cure.get(), cause));
            }
        }
        return Optional.empty();
    }

    private static Optional<String> cureFor(Throwable cause) {
        if (cause instanceof SslAuthenticationException) {
            return Optional.of("check the certificates in the kafka.ssl.* settings");
        } else if (cause instanceof AuthenticationException) {
            return Optional.of("check the kafka.* settings");
        } else if (cause instanceof AuthorizationException || cause instanceof TopicDeletionDisabledException) {
            return Optional.of("ask its administrator for that right, or give a --prefix that you have rights to");
        } else if (cause instanceof UnsupportedVersionException) {
            return Optional.of("use a newer broker");
        }
        // Its subclasses include failures that pass, such as too few brokers being up.
        boolean isBadSetting = cause.getClass() == InvalidConfigurationException.class;
        return isBadSetting || cause instanceof PolicyViolationException
                ? Optional.of("check the topic.* settings, --partitions and --replication")
                : Optional.empty();
    }
}

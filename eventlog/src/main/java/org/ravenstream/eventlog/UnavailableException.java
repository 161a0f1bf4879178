package org.ravenstream.eventlog;

/** The broker, the registry or the store cannot be used just now. Unless it is a refusal, trying later may work. */
public sealed class UnavailableException extends RuntimeException permits RefusedException {
    private static final long serialVersionUID = 1L;

    public UnavailableException(String message) {
        super(message);
    }

    public UnavailableException(String message, Throwable cause) {
        super(message, cause);
    }
}

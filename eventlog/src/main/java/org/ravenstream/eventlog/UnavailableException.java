package org.ravenstream.eventlog;

/** The broker, the registry or the store cannot be used just now. Trying again later may work. */
public final class UnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UnavailableException(String message) {
        super(message);
    }

    public UnavailableException(String message, Throwable cause) {
        super(message, cause);
    }
}

package org.ravenstream.embedded.registry;

/** A refusal, with the code that Confluent's registry gives it. The code's first three digits are the HTTP status. */
final class RegistryError extends RuntimeException {
    static final int UNAUTHORISED = 401;
    static final int FORBIDDEN = 40301;
    static final int NO_ROUTE = 404;
    static final int NO_SUBJECT = 40401;
    static final int NO_VERSION = 40402;
    static final int NO_SCHEMA = 40403;
    static final int NO_SUBJECT_CONFIG = 40408;
    static final int INCOMPATIBLE = 40901;
    static final int INVALID_SCHEMA = 42201;
    static final int INVALID_LEVEL = 42203;
    static final int STORE_FAILED = 50001;

    private static final long serialVersionUID = 1L;

    private final int code;

    RegistryError(int code, String message) {
        super(message);
        this.code = code;
    }

    int code() {
        return code;
    }

    int status() {
        return code < 1000 ? code : code / 100;
    }
}

package org.ravenstream.puzzles;

import org.apiguardian.api.API;

/** Something that a user gave cannot be used. The message is one line: the cause, then the cure. */
@API(status = API.Status.STABLE)
public class InvalidInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InvalidInputException(String message) {
        super(message);
    }
}

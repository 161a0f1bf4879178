package org.ravenstream.cli.commands;

import java.util.Iterator;
import org.ravenstream.models.Models;

/** The models, for help and completion. */
final class ModelNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
        return Models.names().iterator();
    }
}

package org.ravenstream.coordinator.simulation;

import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.LogState;

/**
 * A simulated worker. It sees the log late and writes late, so it often acts on what is no longer true, and it
 * sometimes writes an event twice.
 */
abstract class Actor {
    final World world;
    final Role role;
    final String id;
    final LogState state = LogState.empty();
    int stalledUntil;

    private final Deque<Runnable> outbox = new ArrayDeque<>();
    private int position;

    Actor(World world, Role role) {
        this.world = world;
        this.role = role;
        id = role.label() + "-" + world.nextNumber();
    }

    /** Decides what to do next, having read its own earlier writes. */
    abstract void think();

    final void step() {
        if (outbox.isEmpty()) {
            readUpTo(
                    world.random.nextInt(4) == 0
                            ? world.random.nextInt(position, world.logSize() + 1)
                            : world.logSize());
            think();
        } else {
            for (int writes = world.random.nextInt(1, 4); writes > 0 && !outbox.isEmpty(); writes--) {
                outbox.remove().run();
            }
            if (outbox.isEmpty()) {
                readUpTo(world.logSize());
            }
        }
    }

    final void later(Runnable effect) {
        outbox.add(effect);
    }

    final void write(SpecificRecord event) {
        later(() -> world.append(event));
        if (world.random.nextInt(10) == 0) {
            later(() -> world.append(event));
        }
    }

    void see(SpecificRecord event) {}

    private void readUpTo(int end) {
        for (; position < end; position++) {
            see(world.replay(position, state));
        }
    }
}

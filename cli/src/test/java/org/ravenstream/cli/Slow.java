package org.ravenstream.cli;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Marks tests that start whole commands on a broker, each of which takes seconds. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(named = "raven.slow", matches = "true", disabledReason = "slow: give -Draven.slow=true")
public @interface Slow {}

package org.ravenstream.cli;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Marks tests that start whole commands on a broker, each of which takes seconds. */
@Retention(RetentionPolicy.RUNTIME)
@Timeout(value = 10, unit = TimeUnit.MINUTES)
@Tag("slow")
@EnabledIfSystemProperty(named = "raven.slow", matches = "true", disabledReason = "slow: give -Draven.slow=true")
public @interface Slow {}

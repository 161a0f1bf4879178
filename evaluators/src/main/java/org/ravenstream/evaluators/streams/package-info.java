/** Runs an evaluator as a Kafka Streams application. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.evaluators.streams;

import org.apiguardian.api.API;

/** The names of figures, and a run's scorecards. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.runs.metrics;

import org.apiguardian.api.API;

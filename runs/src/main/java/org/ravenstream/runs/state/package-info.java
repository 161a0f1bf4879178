/** The fold of events into runs, jobs and workers. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.runs.state;

import org.apiguardian.api.API;

/** Immutable views of the log, for whatever shows it. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.runs.view;

import org.apiguardian.api.API;

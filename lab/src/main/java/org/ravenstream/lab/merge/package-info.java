/** Gathers the runs of other data directories into one log, and only ever reads those. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.lab.merge;

import org.apiguardian.api.API;

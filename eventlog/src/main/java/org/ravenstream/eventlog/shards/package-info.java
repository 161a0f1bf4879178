/** Packs, unpacks and finds the results of jobs. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.eventlog.shards;

import org.apiguardian.api.API;

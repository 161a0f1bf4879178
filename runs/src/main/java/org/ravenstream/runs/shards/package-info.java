/** Packs, unpacks and finds the results of jobs. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.runs.shards;

import org.apiguardian.api.API;

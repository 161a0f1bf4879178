/** Decides who does which run or job, and what is deleted. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.coordinator;

import org.apiguardian.api.API;

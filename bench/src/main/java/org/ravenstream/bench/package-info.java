/** Benchmarks and their targets. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.bench;

import org.apiguardian.api.API;

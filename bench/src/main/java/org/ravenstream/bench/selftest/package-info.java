/** Checks that a device and a libtorch compute what the CPU does. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.bench.selftest;

import org.apiguardian.api.API;

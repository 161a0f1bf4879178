/** Opens the log, and starts and stops services. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.cli.wiring;

import org.apiguardian.api.API;

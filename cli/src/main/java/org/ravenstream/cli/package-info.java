/** The entry point. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.cli;

import org.apiguardian.api.API;

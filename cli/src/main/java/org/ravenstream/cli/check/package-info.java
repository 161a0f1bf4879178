/** Scores a file. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.cli.check;

import org.apiguardian.api.API;

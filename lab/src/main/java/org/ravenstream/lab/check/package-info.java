/** Scores a file. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.lab.check;

import org.apiguardian.api.API;

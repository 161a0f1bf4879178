/** Which charts there are, and what each draws. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.dashboard.figures;

import org.apiguardian.api.API;

/** Tables and reports. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.dashboard.report;

import org.apiguardian.api.API;

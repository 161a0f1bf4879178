/** A chart as data. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.dashboard.chart;

import org.apiguardian.api.API;

/** The kinds of job: how each is planned, and how it is done. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.samplers.jobs;

import org.apiguardian.api.API;

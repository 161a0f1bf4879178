/** What services share: their roles and heartbeats. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.runs.service;

import org.apiguardian.api.API;

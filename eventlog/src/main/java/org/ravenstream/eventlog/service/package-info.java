/** What services share: heartbeats and stopping. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.eventlog.service;

import org.apiguardian.api.API;

/** What a program does with runs. {@link org.ravenstream.lab.Lab} is the way in. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.lab;

import org.apiguardian.api.API;

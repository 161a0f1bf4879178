/** What a model family gives to trainers and samplers. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.family;

import org.apiguardian.api.API;
